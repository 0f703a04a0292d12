"""A closed round, told from its facts as they stand now. Nothing of it is stored."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal

from league.season.models import Match, Round
from league.season.queries.doings import doings_of
from league.season.queries.season import Season
from rules import recap as rules
from rules import words
from rules.recap import Move, Rows

MOST_TOLD, MOST_NAMED = 6, 3


def recaps_of(season: Season) -> list["Recap"]:
    """Earliest first. None is worked out until it is read."""
    return [each for round in season.rounds if (each := recap_of(season, round))]


def recap_of(season: Season, round: Round) -> "Recap | None":
    return Recap(season, round) if round.status == Round.Status.CLOSED else None


class Recap:
    """Each part is a list of sentences, and is empty if there is nothing to say."""

    def __init__(self, season: Season, round: Round) -> None:
        self.season, self.round = season, round

    @property
    def url(self) -> str:
        return f"{self.round.get_absolute_url()}#recap"

    @property
    def place(self) -> float:
        """Among the news, just after its last result, unless that came after the next pairings."""
        later = self.season.rounds[self.round.number : self.round.number + 1]
        results = (each.result_place for each in self.season.briefs_in(self.round))
        last = max([self.round.published_place or 0, *results])
        return min([last, *(each.published_place for each in later if each.published_place)]) + 0.5

    @cached_property
    def matches(self) -> list[Match]:
        return self.season.matches_in(self.round)

    @cached_property
    def played(self) -> list[Match]:
        return [each for each in self.matches if each.has_result and not each.is_walkover]

    @property
    def parts(self) -> dict[str, list[str]]:
        told = {
            "Upsets": _at_most(self.upsets, "upset"),
            "The table": self.movers,
            "Deaths": _at_most(self.deaths, "death"),
            doings_of(self.season.league).dearest_hire: self.dearest,
        }
        return {heading: sentences for heading, sentences in told.items() if sentences}

    @property
    def opening(self) -> list[str]:
        played, fixtures = self.played, [each for each in self.matches if not each.is_bye]
        told = [f"{_were(len(played))} played." if played else "No match was played."]
        if drawn := sum(not each.winner for each in played):
            told.append(f"{_were(drawn)} drawn.")
        if forfeited := sum(each.has_result and each.is_forfeit for each in fixtures):
            told.append(f"{_were(forfeited)} forfeited.")
        if owed := sum(not each.has_result for each in fixtures):
            told.append(f"{words.count(owed, 'match has', 'matches have')} no result.")
        # A concession is stored with a margin that nobody scored.
        scored = [each for each in played if not each.winner or any(each.headline.by)]
        widest = max(map(_margin, scored), default=0)
        best = [each for each in scored if _margin(each) == widest]
        if widest > 0 and len(best) == 1 < len(scored):
            told.append(f"The widest margin: {best[0].told}.")
        return told

    @property
    def results(self) -> list[Match]:
        return [each for each in self.matches if each.has_result and not each.is_bye]

    @cached_property
    def upsets(self) -> list[str]:
        """The widest gap first."""
        found = []
        for match in self.played:
            if not (winner := match.winning_team) or not (loser := match.opponent_of(winner)):
                continue
            for rows in self._before.values():
                if rules.is_upset(winner.pk, loser.pk, rows):
                    low, high = rows[winner.pk].position, rows[loser.pk].position
                    told = f"{winner}, who were {ordinal(low)}, beat {loser}, who were {ordinal(high)}."
                    found.append((high - low, told))
        return [told for _, told in sorted(found)]

    @property
    def movers(self) -> list[str]:
        """The play-offs leave the table alone."""
        if self.round.stage or not self.results:
            return []
        after = self._tables(self.round)
        # An imported round kept no rankings, and their coming or going moves teams that did nothing.
        before = self._before if _is_ranked(self._before) == _is_ranked(after) else {}
        return [
            told for name, rows in after.items() for told in self._moves(name, before.get(name, {}), rows)
        ]

    @cached_property
    def deaths(self) -> list[str]:
        return [each.told for each in doings_of(self.season.league).deaths(self.played)]

    @property
    def dearest(self) -> list[str]:
        hires, teams = doings_of(self.season.league).hires_in(self.round), self.season.teams
        most = max((each.amount for each in hires), default=0)
        told = [
            f"{team} hired {each.name} for {each.price}."
            if (team := teams.get(each.team_id or 0))
            else f"{each.name} was hired for {each.price}."
            for each in hires
            if each.amount == most
        ]
        return _at_most(told, "hire at that price", "hires at that price")

    @cached_property
    def _before(self) -> dict[str, Rows]:
        return self._tables(self.season.rounds[self.round.number - 2]) if self.round.number > 1 else {}

    def _tables(self, round: Round) -> dict[str, Rows]:
        """By their divisions' names."""
        tables = self.season.tables_after(round)
        return {table.name: {team.pk: row for team, row in table.lines} for table in tables}

    def _moves(self, division: str, before: Rows, after: Rows) -> Iterator[str]:
        if len(after) < 2:
            return
        top, of = rules.leaders(after), f" of {division}" * bool(division)
        if top[1:]:
            yield f"{self._named(top)} were level at the top{of}."
        elif not before:
            yield f"{self._named(top)} were top{of}."
        else:
            yield f"{self._named(top)} {'stayed' if top[0] in rules.leaders(before) else 'went'} top{of}."
        climbs, falls = rules.biggest_moves(before, after)
        yield from self._moved(climbs, "climbed")
        yield from self._moved(falls, "fell")

    def _moved(self, moves: Sequence[Move], how: str) -> Iterator[str]:
        if moves:
            to = " each" if moves[1:] else f", to {ordinal(moves[0].now)}"
            yield f"{self._named([each.team for each in moves])} {how} {moves[0].places} places{to}."

    def _named(self, ids: Sequence[int]) -> str:
        teams = sorted(self.season.teams[id].name for id in ids)
        return words.count(len(teams), "team") if teams[MOST_NAMED:] else words.listed(teams)


def _margin(match: Match) -> int:
    return abs(match.home_score - match.away_score)


def _were(matches: int) -> str:
    return words.count(matches, "match was", "matches were")


def _is_ranked(tables: dict[str, Rows]) -> bool:
    return any(row.ranking for rows in tables.values() for row in rows.values())


def _at_most(told: list[str], one: str, many: str = "") -> list[str]:
    if rest := told[MOST_TOLD:]:
        return [*told[:MOST_TOLD], f"And {words.count(len(rest), f'other {one}', many and f'other {many}')}."]
    return told
