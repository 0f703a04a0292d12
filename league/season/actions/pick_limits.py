"""The time limit on a pick, so that one absent coach does not hold up the rest."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.dispatch import receiver

from league.core.journal.action import action, action_done
from league.core.journal.write import Caller, Write
from league.core.models import Action, Competition
from league.core.system import outages, steady
from league.core.system.clock import GRACE, may_have_gone_back
from league.season.actions.pairings import fixture, require_draft
from league.season.models import Round, Team
from league.season.queries.draft import draft_of, record_for
from league.season.queries.season import Season

# After these, the first team's turn begins again even if it was its turn already.
START_AGAIN = ("open_round", "choose_method")


@receiver(action_done)
def follow_the_turn(competition: Competition, recorded: Sequence[Action], **signal: object) -> None:
    """Many actions can change whose pick it is, so this looks after each.

    A team keeps its deadline while the turn and the limit stay the same. Otherwise it gets the whole limit.
    """
    minutes, verbs = competition.settings.get("pick_minutes"), {each.verb for each in recorded}
    if minutes is None or not (minutes or "change_rules" in verbs):
        return
    for round in competition.rounds.filter(status=Round.Status.PAIRING):
        is_timed = minutes and not competition.has_ended
        pickers = draft_of(Season(competition), round).pickers if is_timed else []
        running = {} if verbs.intersection(START_AGAIN) else round.pick_deadlines
        kept = {id: limit for id, limit in running.items() if limit["minutes"] == minutes}
        fresh = _limit(minutes)
        deadlines = {str(team.pk): kept.get(str(team.pk), fresh) for team in pickers}
        if deadlines != round.pick_deadlines:
            round.pick_deadlines = deadlines
            round.save(update_fields=["pick_deadlines"])


def _limit(minutes: int) -> dict[str, object]:
    return {"at": (steady.latest() + timedelta(minutes=minutes)).isoformat(), "minutes": minutes}


def _timed_rounds() -> QuerySet[Round]:
    return Round.objects.filter(status=Round.Status.PAIRING).exclude(pick_deadlines={})


def _overdue(round: Round, now: datetime) -> dict[int, datetime]:
    deadlines = {int(id): round.pick_deadline(Team(pk=id)) for id in round.pick_deadlines}
    return {id: at for id, at in deadlines.items() if at and at <= now}


def run_due(game: str, now: datetime, *, was_off: bool) -> None:
    """It takes a lock only where a pick is overdue. One that fails is logged, and holds up no other."""
    for round in _timed_rounds().filter(competition__game=game).select_related("competition"):
        if _overdue(round, now):
            site = Caller(None, round.competition, is_site=True)
            try:
                meet_pick_deadlines(site, round=round, now=now, was_off=was_off)
            except Exception as error:
                outages.report(error, f"meeting a pick’s deadline in {site.competition.slug}")


@action("meet_pick_deadlines")
def meet_pick_deadlines(write: Write, *, round: Round, now: datetime, was_off: bool) -> None:
    """One pick in each division at most, since the next team's time starts only now."""
    write.require_organiser()
    # The round was read again under the lock, and a coach or another server may have come first.
    if not round.is_pairing or not (overdue := _overdue(round, now)):
        return
    for group in require_draft(write, round).groups:
        if (team := group.picker) is None or team.pk not in overdue:
            continue
        if was_off or now - overdue[team.pk] > GRACE:
            _start_again(write, round, team, overdue[team.pk])
        else:
            _draw_for(write, round, team, group.choices)


def _start_again(write: Write, round: Round, team: Team, missed: datetime) -> None:
    """Nobody can pick on a site that is off."""
    limit = _limit(write.competition.settings["pick_minutes"])
    round.pick_deadlines[str(team.pk)] = limit | {"missed": missed.isoformat()}
    round.save(update_fields=["pick_deadlines"])
    write.record(f"The time for {team} to pick ran out while the site was off, so it starts again.", team)


@receiver(may_have_gone_back)
def reinstate_deadlines(**signal: object) -> None:
    for round in _timed_rounds().select_related("competition"):
        if _begun_in_the_future(round):
            site = Caller(None, round.competition, is_site=True)
            try:
                reinstate_pick_deadlines(site, round=round)
            except Exception as error:
                outages.report(error, f"putting back a pick’s deadline in {site.competition.slug}")


def _begun_in_the_future(round: Round) -> list[str]:
    """The ids of the teams whose time was started by a clock that was ahead."""
    return [
        id
        for id, limit in round.pick_deadlines.items()
        if datetime.fromisoformat(limit["at"]) - timedelta(minutes=limit["minutes"]) > steady.latest() + GRACE
    ]


@action("reinstate_pick_deadlines")
def reinstate_pick_deadlines(write: Write, *, round: Round) -> None:
    """A team gets back the deadline that it seemed to have missed, or else has the whole limit from now."""
    write.require_organiser()
    for team in Team.objects.filter(pk__in=_begun_in_the_future(round)):
        wrong = round.pick_deadlines[str(team.pk)]
        right = round.pick_deadlines[str(team.pk)] = _limit(wrong["minutes"])
        if "missed" in wrong and datetime.fromisoformat(wrong["missed"]) > steady.latest():
            right["at"] = wrong["missed"]
        round.save(update_fields=["pick_deadlines"])
        when = write.competition.tell_time(datetime.fromisoformat(str(right["at"])))
        write.record(f"The site’s clock was wrong, so {team} must pick by {when}.", team)


def _draw_for(write: Write, round: Round, team: Team, choices: Sequence[Team]) -> None:
    """As “Draw the rest” does: by lot, among those that repeat least."""
    record = record_for(Season(write.competition), round)
    clashes = {each: record.clash(team.pk, each.pk) for each in choices}
    least = min(clashes.values())
    opponent = write.rng.choice([each for each in choices if clashes[each] == least])
    fixture(round, team, opponent).save()
    told = f"{team} ran out of time to pick, and were drawn against {opponent} for round {round.number}."
    write.record(told, team, opponent)
