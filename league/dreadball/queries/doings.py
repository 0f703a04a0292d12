"""Who died and who was hired, for Latest and the recaps. No sealed bid is read here."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db.models import Q

from league.core.journal.stored_json import as_text, from_text
from league.core.models import Competition
from league.dreadball.models import MatchSheet, Player
from league.dreadball.queries.matches import LineUps
from league.season.models import Match, Round
from league.season.queries.doings import Death, Doings, Hire
from rules.dreadball.match_story import player_names
from rules.dreadball.report import Report


class DreadBallDoings(Doings):
    dearest_hire = "The dearest MVP"

    def deaths(self, matches: Sequence[Match]) -> list[Death]:
        return list(_deaths([each for each in matches if each.has_result and each.has_details]))

    def latest_hires(self, league: Competition) -> list[Hire]:
        if league.is_event:
            return []
        sold = league.lots.exclude(buyer=None).order_by("-auction__round__number")
        return _hires(league, Q(auction__in=sold.values("auction")[:1]))

    def hires_in(self, round: Round) -> list[Hire]:
        league = round.competition
        if league.is_event:
            return []
        imported = league.imported_lots.filter(round_number=round.number, price__isnull=False)
        return _hires(league, Q(auction=round.pk)) + [
            Hire(round.number, name, team, price, f"{price}mc", round.get_absolute_url())
            for name, team, price in imported.values_list("mvp__name", "buyer", "price")
            if price is not None
        ]


def _hires(league: Competition, among: Q) -> list[Hire]:
    rows = league.lots.filter(among, buyer__isnull=False).values_list(
        "auction__round__number", "mvp__name", "buyer", "from_bonus", "from_cash", "closed_by__place"
    )
    return [
        Hire(number, name, team, bonus + cash, f"{bonus + cash}mc", league.url("auction", number), place or 0)
        for number, name, team, bonus, cash, place in rows
    ]


def _deaths(matches: Sequence[Match]) -> Iterator[Death]:
    """Players are named as at kick-off. An event keeps no line-ups, so there they are as today."""
    rows = MatchSheet.objects.filter(match__in=matches, report__isnull=False)
    killed, names = {}, dict[UUID | None, str]()
    for id, report, line_ups in rows.values_list("match", as_text("report"), as_text("line_ups")):
        killed[id] = [each for each in from_text(report, Report).injuries if each.killed]
        if killed[id] and line_ups:
            names |= player_names(from_text(line_ups, LineUps))
    if matches and matches[0].competition.is_event:
        named = {id for deaths in killed.values() for each in deaths for id in (each.victim, each.by) if id}
        names |= {each.uuid: str(each) for each in Player.objects.filter(uuid__in=named)}
    for match in matches:
        for each in killed.get(match.pk, ()):
            victim, killer = (names.get(id, "") if id else "" for id in (each.victim, each.by))
            yield Death(match, match.teams[each.side], victim, killer)
