"""Settling an auction with nobody present."""

from datetime import datetime

from django.dispatch import receiver
from django.utils import timezone

from league.core.dates import check_year
from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.core.models import Competition
from league.core.system import outages
from league.core.system.clock import GRACE, may_have_gone_back
from league.dreadball.actions.lots import settle_auction
from league.dreadball.models import Auction
from league.dreadball.queries.market import Market
from league.season.models import Round
from rules.refusal import Refusal


@action("set_deadline")
def set_deadline(write: Write, *, round: Round, deadline: datetime | None) -> None:
    write.require_organiser()
    check_year(deadline)
    if not Market(write.competition, round).open_lots:
        raise Refusal(f"No lot is open in round {round.number}.")
    if deadline and deadline <= timezone.now():
        raise Refusal(f"{write.competition.tell_time(deadline)} has passed already.")
    Auction.objects.filter(round=round).update(deadline=deadline, missed_deadline=None)
    when = f"settles on {write.competition.tell_time(deadline)}" if deadline else "has no deadline"
    write.record(f"The auction of round {round.number} {when}.")


def lift(league: Competition) -> str:
    """An archive holds no sealed bids, so a deadline would sell the lots without them."""
    auctions = Auction.objects.filter(round__competition=league)
    had_one = auctions.exclude(deadline=None).update(deadline=None)
    return "Its auction has no deadline now, so that coaches can leave their sealed bids again." * bool(
        had_one
    )


def run_due(now: datetime, *, was_off: bool = False, league: Competition | None = None) -> None:
    """In that league, or else in all. One that fails is logged, and holds up no other."""
    auctions = Auction.objects.filter(round__competition=league) if league else Auction.objects.all()
    for due in auctions.filter(deadline__lte=now).select_related("round__competition"):
        site = Caller(None, due.round.competition, is_site=True)
        try:
            meet_deadline(site, round=due.round, now=now, was_off=was_off)
        except Exception as error:
            outages.report(error, f"meeting the auction’s deadline in {site.competition.slug}")


@action("meet_deadline")
def meet_deadline(write: Write, *, round: Round, now: datetime, was_off: bool) -> None:
    write.require_organiser()
    # Read again under the lock, since another thread or server may have come first.
    due = Auction.objects.filter(round=round, deadline__lte=now).first()
    if due is None or due.deadline is None:
        return
    if (was_off or now - due.deadline > GRACE) and Market(write.competition, round).open_lots:
        due.deadline, due.missed_deadline = None, due.deadline
        due.save()
        write.record(
            f"The deadline for round {round.number} passed while the site was off, so its lots stay open."
        )
    else:
        settle_auction(write, round=round)


@receiver(may_have_gone_back)
def reinstate_deadlines(now: datetime, **signal: object) -> None:
    """Those that a clock which was ahead took for missed."""
    for missed in Auction.objects.filter(missed_deadline__gt=now).select_related("round__competition"):
        site = Caller(None, missed.round.competition, is_site=True)
        try:
            reinstate_deadline(site, round=missed.round, now=now)
        except Exception as error:
            outages.report(error, f"putting back the auction’s deadline in {site.competition.slug}")


@action("reinstate_deadline")
def reinstate_deadline(write: Write, *, round: Round, now: datetime) -> None:
    write.require_organiser()
    missed = Auction.objects.filter(round=round, missed_deadline__gt=now).first()
    if missed and (deadline := missed.missed_deadline):
        missed.deadline, missed.missed_deadline = deadline, None
        missed.save()
        write.record(
            f"The site’s clock was wrong, so the auction of round {round.number} settles on "
            f"{write.competition.tell_time(deadline)} after all."
        )
