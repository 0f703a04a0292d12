"""The auctions, on top of any league's news. No sealed bid is read here."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import groupby
from uuid import UUID

from league.core.game.news import Alert, Deadline, Story
from league.core.models import Action, Competition
from league.dreadball.models import Auction
from league.dreadball.queries import alerts
from league.dreadball.queries.doings import DreadBallDoings
from league.dreadball.queries.market import Market
from league.events.news import EventNews
from league.season.models import Match, Round
from rules import words

# A lot that is open again, and a deadline that was missed, or was not missed after all.
SETBACKS = ("reopen_lot", "meet_deadline", "reinstate_deadline")


class DreadBallNews(EventNews, DreadBallDoings):
    covers = "news, pairings, auction results, match results and deadline reminders"

    def gist(self, match: Match) -> str:
        """A win by 2 is kept as 2-0 until its details say 5-3."""
        return f"{abs(match.home_score - match.away_score)} {match.winner} {match.ending}"

    def stories(self, competition: Competition, done: Sequence[Action]) -> Iterator[Story]:
        if setbacks := [each.summary for each in done if each.verb in SETBACKS]:
            yield Story("The auction", setbacks, competition.url("auction-now"))
        closed = competition.lots.filter(closed_by__in=done).select_related("mvp", "buyer", "auction__round")
        for round, within in groupby(closed, key=lambda lot: lot.auction.round):
            lots = list(within)
            lines = [f"{lot} went to {lot.buyer} for {lot.price}mc." for lot in lots if lot.buyer]
            if unsold := [lot for lot in lots if not lot.buyer]:
                lines.append(f"Unsold: {words.listed(unsold)}.")
            yield Story(f"{round}: auction", lines, competition.url("auction", round.number))
        yield from super().stories(competition, done)

    def alerts(self, competition: Competition, subjects: Collection[UUID]) -> Iterator[Alert]:
        yield from super().alerts(competition, subjects)
        yield from alerts.outbid(competition)

    def deadlines_of(self, rounds: Sequence[Round]) -> Iterator[Deadline]:
        auctions = Auction.objects.filter(round__competition__in={each.competition_id for each in rounds})
        settles = dict(auctions.exclude(deadline=None).values_list("round", "deadline"))
        for round in rounds:
            if (at := settles.get(round.pk)) and round.competition.settings["auctions"]:
                yield Deadline(
                    competition=round.competition,
                    round_number=round.number,
                    key=f"auction-{round.number}",
                    at=at,
                    title=f"{round} auction closes",
                    path=round.competition.url("auction", round.number),
                    owed=partial(_open_lots, round),
                    owed_by=partial(alerts.still_bidding, round),
                )
        yield from super().deadlines_of(rounds)


def _open_lots(round: Round) -> list[str]:
    lots = Market(round.competition, round).open_lots
    return [f"Still open to bids: {words.listed(lots)}."] if lots else []
