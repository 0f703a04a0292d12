"""A battle, or a shift of the kingdoms, told as a story. It says only what was recorded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from rules import words
from rules.grunt.army import Unit
from rules.grunt.handicap import Forces
from rules.grunt.kills import Kill, certain_kills
from rules.grunt.phrases import Name, Voice, number, stopped
from rules.grunt.report import CASTLE, Report, everyone
from rules.grunt.settings import LEADER, RANKS, VICTIMS
from rules.results import SIDES, Side, Verdict, other

# Beyond this many, the units in one list are counted and not named.
MOST_NAMED = 4
# A win is an upset if the winner was worth no more than this share of the loser.
UPSET = 0.9
FEWEST_KILLS_OF_A_HERO = 2
SHORTEST_RUN = 3


@dataclass(frozen=True, kw_only=True)
class Host:
    """One army in a battle. `before` is how its earlier battles went, and `levels` who rose, to what."""

    name: str
    worth: int
    kingdom: str = ""
    before: Sequence[Verdict] = ()
    lost_last_meeting: bool = False
    is_put_out: bool = False
    levels: Mapping[UUID, int] = field(default_factory=dict)


def tell_battle(
    report: Report, forces: Forces, hosts: Mapping[Side, Host], *, logged: Sequence[Kill] = (), seed: str = ""
) -> list[str]:
    """In two paragraphs: how it ended, and what became of those who fought."""
    telling = _Telling(report, forces, hosts, logged, Voice(seed))
    return [" ".join(telling.outcome()), " ".join([*telling.deaths(), *telling.hero(), *telling.levels()])]


class _Telling:
    def __init__(
        self, report: Report, forces: Forces, hosts: Mapping[Side, Host], logged: Sequence[Kill], voice: Voice
    ) -> None:
        self.report, self.hosts, self.say = report, hosts, voice.say
        self.names = {side: Name(host.name) for side, host in hosts.items()}
        self.units = {side: everyone(forces[side], report.accounts[side]) for side in SIDES}
        self.lent = {unit.id for force in forces.values() for unit in force.extras}
        self.fallen = {id for account in report.accounts.values() for id in account.fallen}
        # The loser's dead are told first.
        self.order = (other(report.winner), report.winner) if report.winner else SIDES
        self.dead = {
            side: sorted(
                (unit for id, unit in units.items() if id in self.fallen),
                key=lambda unit: (RANKS.index(unit.rank), -unit.level),
            )
            for side, units in self.units.items()
        }
        # For each killer, how many of its victims have been told by name.
        self.credited: Counter[UUID] = Counter()
        self.kills = {
            kill.victim: kill
            for side in SIDES
            for kill in certain_kills(
                self.dead[side],
                claims=report.accounts[other(side)].tallies,
                earners=(id for id, unit in self.units[other(side)].items() if self._is_own(unit)),
                logged=logged,
            )
            if kill.killer in self.units[other(side)]
        }

    def _is_own(self, unit: Unit) -> bool:
        """Whether it has a name in its army, as Grunts and the handicap have not."""
        return not unit.is_grunt and unit.id not in self.lent

    def _called(self, unit: Unit, side: Side | None = None) -> str:
        """With a `side`, it names the unit's army too."""
        of = f" of {self.names[side]}" if side else ""
        if not self._is_own(unit):
            return number(1, f"{'borrowed ' * (unit.id in self.lent)}{unit.rank}") + of
        if unit.name == LEADER:
            return f"the {LEADER}{of}"
        return Name(f"{unit}, the {LEADER}{of}," if side and unit.rank == LEADER else f"{unit}{of}")

    def outcome(self) -> Iterator[str]:
        report, names = self.report, self.names
        length = "a single turn" if report.turns == 1 else number(report.turns, "turn")
        weaker, stronger = sorted(SIDES, key=lambda side: self.hosts[side].worth)
        less, more = self.hosts[weaker].worth, self.hosts[stronger].worth
        worths = {"less": f"{less:,}", "more": f"{more:,}"} if less < more and less <= UPSET * more else {}
        if report.winner is None:
            yield self.say("draw", home=names["home"], away=names["away"], length=length)
            if worths:
                yield self.say("held", army=names[weaker], **worths)
            return
        loser = self.hosts[other(report.winner)]
        both = {"winner": names[report.winner], "loser": names[other(report.winner)]}
        kind = "kingdom" if report.ending == CASTLE and loser.kingdom else report.ending
        yield self.say(kind, length=length, kingdom=Name(loser.kingdom), **both)
        if worths and report.winner == weaker:
            yield self.say("upset", **worths)
        yield from self._form(report.winner)
        if loser.is_put_out:
            yield self.say("out", **both)

    def _form(self, side: Side) -> Iterator[str]:
        """The one thing most worth saying of the winner's earlier battles."""
        host, winner = self.hosts[side], self.names[side]
        run = 1 + next((n for n, each in enumerate(reversed(host.before)) if each != "won"), len(host.before))
        if host.lost_last_meeting:
            yield self.say("revenge", winner=winner)
        elif run >= SHORTEST_RUN:
            yield self.say("run", winner=winner, wins=number(run, "win"), battles=number(run, "battle"))
        elif len(host.before) > 1 and "won" not in host.before:
            yield self.say("first win", winner=winner, battles=number(len(host.before), "battle"))

    def deaths(self) -> Iterator[str]:
        if not any(self.dead.values()):
            yield self.say("bloodless")
            return
        for step, side in enumerate(self.order):
            dead, army, told = self.dead[side], self.names[side], []
            if dead and dead[0].rank == LEADER and self._is_own(dead[0]):
                told.append(self._leaders_death(dead[0], side, step))
                dead = dead[1:]
            named = self._named(dead)
            if killed := [unit for unit in named if unit.id in self.kills]:
                told.append(self._killings(killed, side, step))
            if roll := self._roll(dead, named):
                who = "they" if told and told[-1].startswith(f"{army} lost ") else army
                told.append(self.say("more losses" if told else "losses", step, army=who, dead=roll))
            yield from told or [self.say("no losses", army=army)]

    def _leaders_death(self, leader: Unit, side: Side, step: int) -> str:
        victim = self._called(leader, side)
        if not (kill := self.kills.get(leader.id)):
            return self.say("leader fell", step, victim=victim)
        self.credited[kill.killer] += 1
        killer = self._called(self.units[other(side)][kill.killer], other(side))
        return self.say(
            "leader shot" if kill.is_shot else "leader killed", step, victim=victim, killer=killer
        )

    def _named(self, units: Sequence[Unit]) -> list[Unit]:
        own = [unit for unit in units if self._is_own(unit)]
        return own if len(own) <= MOST_NAMED else own[: MOST_NAMED - 1]

    def _roll(self, dead: Sequence[Unit], named: Sequence[Unit]) -> str:
        """All but those of the `named` whose killers are known."""
        ids, ranks = {unit.id for unit in named}, {unit.rank for unit in named}
        counts = Counter(unit.rank for unit in dead if unit.id not in ids and unit.id not in self.lent)
        told = [self._called(unit) for unit in named if unit.id not in self.kills]
        for rank in filter(counts.get, RANKS):
            is_more = rank in ranks
            told.append(
                f"another {rank}"
                if is_more and counts[rank] == 1
                else number(counts[rank], f"{'more ' * is_more}{rank}")
            )
        if lent := sum(unit.id in self.lent for unit in dead):
            told.append(f"{number(lent, 'figure')} from the handicap")
        return words.listed(told)

    def _killings(self, dead: Sequence[Unit], side: Side, step: int) -> str:
        """Both armies can have a General 1, so the first killer is named with its army."""
        victims: dict[UUID, list[Unit]] = defaultdict(list)
        for unit in dead:
            victims[self.kills[unit.id].killer].append(unit)
        self.credited.update(self.kills[unit.id].killer for unit in dead)
        (first, killer), *others = [
            (self._listed(theirs), self._called(self.units[other(side)][id]))
            for id, theirs in victims.items()
        ]
        clauses = [f"{killer} of {self.names[other(side)]}", *(" to ".join(each) for each in others)]
        return self.say("killed", step, army=self.names[side], victims=first, killer=_clauses(clauses))

    def _listed(self, units: Sequence[Unit]) -> str:
        called = [self._called(unit) for unit in units]
        return Name(words.listed(called)) if isinstance(called[0], Name) else words.listed(called)

    def hero(self) -> Iterator[str]:
        """Whoever killed most, if one did, unless the deaths have told it all."""
        tallies = [
            (sum(tally.kills), side, id)
            for side in SIDES
            for id, tally in self.report.accounts[side].tallies.items()
        ]
        most = max((kills for kills, _, _ in tallies), default=0)
        best = [(side, id) for kills, side, id in tallies if kills == most]
        if most < FEWEST_KILLS_OF_A_HERO or len(best) > 1:
            return
        ((side, id),) = best
        if self.credited[id] == most:
            return
        kills = zip(self.report.accounts[side].tallies[id].kills, VICTIMS, strict=True)
        victims = [number(count, rank) for count, rank in kills if count][::-1]
        hero = self._called(self.units[side][id], side)
        yield self.say("dead hero" if id in self.fallen else "hero", hero=hero, victims=words.listed(victims))

    def levels(self) -> Iterator[str]:
        for step, side in enumerate(reversed(self.order)):
            reached = self.hosts[side].levels
            risen = [unit for id, unit in self.units[side].items() if id in reached]
            risen.sort(key=lambda unit: -reached[unit.id])
            named: dict[int, list[str]] = defaultdict(list)
            for unit in self._named(risen):
                named[reached[unit.id]].append(self._called(unit))
            told = [
                f"{words.listed(names)} {'' if n else 'rose '}to level {level}"
                for n, (level, names) in enumerate(named.items())
            ]
            if others := len(risen) - sum(map(len, named.values())):
                told.append(f"{number(others, 'other')} rose too")
            if told:
                yield self.say("levels", step, army=self.names[side], risen=_clauses(told))


def tell_shift(turn: int, *, neighbours: Sequence[tuple[str, str]], resting: Sequence[str]) -> str:
    """`neighbours` are kingdoms, and `resting` are armies. A long list is left to the battles that follow."""
    voice = Voice("")
    told = [voice.say("first shift" if turn == 1 else "shift", turn)]
    if len(neighbours) > MOST_NAMED:
        told.append(voice.say("many neighbours", pairs=number(len(neighbours), "pair")))
    elif neighbours:
        first, *rest = neighbours
        pairs = [voice.phrase("neighbours", turn).format(*first), *(" beside ".join(pair) for pair in rest)]
        told.append(stopped(_clauses(pairs)))
    if resting:
        told.append(voice.say("rest", turn, armies=Name(words.listed(resting))))
    return " ".join(told)


def _clauses(told: Sequence[str]) -> str:
    """Each may hold an "and" of its own, so the last is set off by a comma."""
    return ", and ".join(filter(None, [", ".join(told[:-1]), told[-1]]))
