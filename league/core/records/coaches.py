"""Coaches' results across competitions, as far as one reader may see them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from league.core.game.played import Played
from league.core.models import Competition, Entrant, Spell, User
from rules import elo
from rules.results import Verdict


@dataclass
class Stint:
    """What one team or army did under one coach."""

    entrant: Entrant
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    honours: list[str] = field(default_factory=list)

    @property
    def where(self) -> str:
        competition = self.entrant.competition
        return f"{competition}, season {competition.season}" if competition.previous_id else str(competition)


@dataclass(frozen=True)
class Line:
    """A result as one of its coaches saw it."""

    change: elo.Change[Played]
    own: Entrant
    rival: Entrant

    @property
    def url(self) -> str:
        return self.own.competition.url(self.change.where.route, self.change.where.id)


@dataclass(frozen=True)
class Rung:
    """`entrant` is the one that they last played with."""

    position: int
    coach: User
    rating: elo.Rating[Played]
    entrant: Entrant


class Careers:
    """Of everyone who has played one game. Nothing is stored, so it follows every correction."""

    def __init__(self, competitions: Sequence[Competition], played: Sequence[Played]) -> None:
        by_id = {each.pk: each for each in competitions}
        entrants = Entrant.objects.filter(competition__in=by_id, is_disbanded=False).select_related("coach")
        self.entrants = {each.pk: each for each in entrants}
        for each in self.entrants.values():
            each.competition = by_id[each.competition_id]
        self.played = sorted(played, key=lambda each: each.at)
        self._spells: dict[int, list[Spell]] = defaultdict(list)
        for spell in Spell.objects.filter(entrant__competition__in=by_id).select_related("coach"):
            if not self._was_a_mistake(spell):
                self._spells[spell.entrant_id].append(spell)
        self.ratings = elo.rate(
            (self._behind(each.home, each.at), self._behind(each.away, each.at), each.for_home, each)
            for each in self.played
            if not self.entrants[each.home].competition.is_demo
        )

    def _was_a_mistake(self, spell: Spell) -> bool:
        """Someone who claimed a team and lost it again without a result takes none of its past with them."""
        its = (each.at for each in self.played if spell.entrant_id in (each.home, each.away))
        return spell.since is not None and not any(spell.since <= at <= spell.until for at in its)

    def _behind(self, id: int, at: datetime) -> User | Entrant:
        """Its coach at the time, or else whoever claimed it next. With neither, it stands for itself."""
        then = next((each.coach for each in self._spells[id] if at <= each.until), None)
        return then or self.entrants[id].coach or self.entrants[id]

    @property
    def ladder(self) -> list[Rung]:
        """Best first, each with a position that those on the same rating share."""
        rated = [(who, its) for who, its in self.ratings.items() if isinstance(who, User) and who.is_active]
        rated.sort(key=lambda each: (-each[1].now, str(each[0]).casefold()))
        positions: dict[int, int] = {}
        return [
            Rung(positions.setdefault(its.now, n), who, its, self._line(who, its.changes[-1]).own)
            for n, (who, its) in enumerate(rated, 1)
        ]

    def stints_of(self, coach: User) -> list[Stint]:
        """Newest first."""
        stints = {
            id: Stint(each)
            for id, each in self.entrants.items()
            if each.coach_id == coach.pk or any(spell.coach_id == coach.pk for spell in self._spells[id])
        }
        for each in self.played:
            for id, verdict in ((each.home, each.for_home), (each.away, elo.REVERSED[each.for_home])):
                if id in stints and self._behind(id, each.at) == coach:
                    stints[id].verdicts[verdict] += 1
        kept = [each for each in stints.values() if each.verdicts or each.entrant.coach_id == coach.pk]
        return sorted(kept, key=lambda each: each.entrant.competition.created_at, reverse=True)

    def finisher(self, entrant: Entrant) -> User | Entrant:
        """Its honours go to whoever was in charge for its last result."""
        its = (each.at for each in reversed(self.played) if entrant.pk in (each.home, each.away))
        return self._behind(entrant.pk, last) if (last := next(its, None)) else entrant.coach or entrant

    def lines_of(self, coach: User) -> list[Line]:
        """Each change of their rating, newest first."""
        return [self._line(coach, each) for each in reversed(self.ratings.get(coach, elo.Rating()).changes)]

    def _line(self, coach: User, change: elo.Change[Played]) -> Line:
        played = change.where
        home, away = self.entrants[played.home], self.entrants[played.away]
        is_at_home = self._behind(played.home, played.at) == coach
        return Line(change, home, away) if is_at_home else Line(change, away, home)
