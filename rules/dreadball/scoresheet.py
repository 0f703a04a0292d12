"""A match in progress: its taps, played over the two line-ups."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, assert_never
from uuid import UUID

from rules import words
from rules.dreadball import report as reports
from rules.dreadball.match import feat
from rules.dreadball.odds import KILLED, SENT_OFF
from rules.dreadball.report import BEST_STRIKE, FAR_STRIKE, SERIOUS, LineUp, Member, Report
from rules.dreadball.result import FULL_TIME, SUDDEN_DEATH
from rules.dreadball.settings import Settings
from rules.refusal import Refusal
from rules.results import SIDES, Side, other

RUSHES, FANS_FOR_A_DIE, MOST_ON_A_CARD = 14, 3, 9


@dataclass(frozen=True, kw_only=True)
class Strike:
    player: UUID
    points: int
    tap: Literal["strike"] = "strike"


@dataclass(frozen=True, kw_only=True)
class TeamStrike:
    """By a team that has no roster, as at an event where it was given no type."""

    side: Side
    points: int
    tap: Literal["team-strike"] = "team-strike"


@dataclass(frozen=True, kw_only=True)
class Injury:
    player: UUID
    hits: int
    by: UUID | None = None
    tap: Literal["injury"] = "injury"


@dataclass(frozen=True, kw_only=True)
class SendingOff:
    player: UUID
    turns: int
    tap: Literal["sending-off"] = "sending-off"


@dataclass(frozen=True, kw_only=True)
class FanCard:
    side: Side
    fans: int
    tap: Literal["fans"] = "fans"


@dataclass(frozen=True, kw_only=True)
class DieUsed:
    side: Side
    tap: Literal["die"] = "die"


@dataclass(frozen=True, kw_only=True)
class Clock:
    """`full-time` is for those who count the rushes on the board."""

    tap: Literal["end-rush", "full-time"]


Tap = Strike | TeamStrike | Injury | SendingOff | FanCard | DieUsed | Clock


@dataclass
class Player:
    member: Member
    side: Side
    in_sin_bin: int = 0
    is_killed: bool = False
    is_sent_off: bool = False

    @property
    def is_out(self) -> bool:
        return self.is_killed or self.is_sent_off


@dataclass
class Bench:
    """One side's score, fans and coaching dice."""

    team: str
    dice: int
    score: int = 0
    fans: int = 0
    face_up: int = 0
    players: list[Player] = field(default_factory=list)


class Scoreboard:
    def __init__(
        self,
        line_ups: Mapping[Side, LineUp],
        settings: Settings,
        log: Iterable[Tap] = (),
        *,
        reports_fans: bool = True,
    ) -> None:
        self.reports_fans = reports_fans
        self.settings, self.rush, self.is_over = settings, 1, False
        self.benches = {
            side: Bench(each.team, each.dice, players=[Player(member, side) for member in each.members])
            for side, each in line_ups.items()
        }
        self.players = {each.member.id: each for bench in self.benches.values() for each in bench.players}
        self.strikes: list[reports.Strike] = []
        self.injuries: list[reports.Injury] = []
        self.story = [self.play(tap) for tap in log]

    @property
    def active(self) -> Side:
        return SIDES[(self.rush - 1) % 2]

    @property
    def is_sudden_death(self) -> bool:
        return self.rush > RUSHES

    @property
    def lead(self) -> int:
        """The score track: above 0, the home team are ahead."""
        return self.benches["home"].score - self.benches["away"].score

    @property
    def standing(self) -> str:
        if not self.lead:
            return "The scores are level"
        team = self.benches["home" if self.lead > 0 else "away"].team
        return f"{team} {'win' if self.is_over else 'lead'} by {abs(self.lead)}"

    def xp(self, player: Player) -> int:
        """So far, and so without Man of the Match. A hire earns none."""
        return 0 if player.member.hired else feat(player.member, self.report(), self.settings).xp

    def report(self) -> Report:
        return Report(
            ending=SUDDEN_DEATH if self.is_sudden_death else FULL_TIME,
            every_strike=True,
            strikes=tuple(self.strikes),
            injuries=tuple(self.injuries),
            fans=(self.benches["home"].fans, self.benches["away"].fans) if self.reports_fans else None,
        )

    def play(self, tap: Tap) -> str:
        """Plays one tap, and tells what it did."""
        # A phone with no signal cannot know that the match has ended.
        if self.is_over and isinstance(tap, Clock):
            return f"The match was already over. {self.standing}."
        # The last strike can still earn a fan check.
        if self.is_over and not isinstance(tap, FanCard):
            raise Refusal(f"The match is over. {self.standing}. If that is wrong, undo the last tap.")
        match tap:
            case Strike():
                return self._strike(self._player(tap.player), tap.points)
            case TeamStrike():
                bench = self.benches[tap.side]
                if bench.players:
                    raise Refusal(f"Tap the player of {bench.team} who scored.")
                self._score(reports.Strike(tap.side, tap.points))
                return self._after_strike(f"{bench.team} scored {tap.points}", tap.points)
            case Injury():
                return self._injure(
                    self._player(tap.player), tap.hits, self._player(tap.by) if tap.by else None
                )
            case SendingOff():
                return self._send_off(self._player(tap.player), tap.turns)
            case FanCard():
                return self._cheer(self.benches[tap.side], tap.fans)
            case DieUsed():
                bench = self.benches[tap.side]
                if not bench.dice:
                    raise Refusal(f"{bench.team} have no coaching die left.")
                bench.dice -= 1
                return f"{bench.team} used a coaching die, and have {bench.dice} left."
            case Clock():
                return self._end_rush() if tap.tap == "end-rush" else self._full_time()
            case _:
                assert_never(tap)

    def _player(self, id: UUID) -> Player:
        """One in the Sin Bin is let through: the rushes may not have been counted here."""
        if id not in self.players:
            raise Refusal("That player is not in this match.")
        if (player := self.players[id]).is_out:
            raise Refusal(f"{self._called(player)} has been {'killed' if player.is_killed else 'sent off'}.")
        return player

    def _strike(self, player: Player, points: int) -> str:
        if not player.member.can_throw:
            raise Refusal(f"{player.member} is a Guard, and a Guard cannot throw a strike.")
        before = self.xp(player)
        self._score(reports.Strike(player.side, points, player.member.id))
        return self._after_strike(
            f"{self._called(player)} scored {points}{self._earned(player, before)}", points
        )

    def _score(self, strike: reports.Strike) -> None:
        if not 1 <= strike.points <= BEST_STRIKE:
            raise Refusal(f"A strike is worth 1 to {BEST_STRIKE}, not {strike.points}.")
        self.strikes.append(strike)
        self.benches[strike.side].score += strike.points

    def _after_strike(self, told: str, points: int) -> str:
        is_landslide = abs(self.lead) >= self.settings.landslide_margin
        self.is_over = is_landslide or self.is_sudden_death
        how = ", a landslide" if is_landslide else " in sudden death" if self.is_over else ""
        return f"{told}. {self.standing}{how}." + " Fan check." * (points >= FAR_STRIKE)

    def _injure(self, victim: Player, hits: int, by: Player | None) -> str:
        if not 1 <= hits <= KILLED:
            raise Refusal(f"An injury is 1 to {KILLED - 1} hits, or {KILLED} for a kill.")
        if by and by.side != other(victim.side):
            raise Refusal("An injury is caused by an opponent.")
        before = self.xp(by) if by else 0
        victim.is_killed, victim.in_sin_bin = hits == KILLED, hits % KILLED
        if hits >= SERIOUS:
            self.injuries.append(
                reports.Injury(
                    side=victim.side,
                    victim=victim.member.id,
                    by=by.member.id if by else None,
                    killed=victim.is_killed,
                )
            )
        fate = "was killed" if victim.is_killed else f"was hurt for {words.count(hits, 'turn')}"
        cause = f" by {by.member}{self._earned(by, before)}" if by else ""
        return f"{self._called(victim)} {fate}{cause}." + " Fan check." * bool(by and hits >= SERIOUS)

    def _send_off(self, player: Player, turns: int) -> str:
        if not 1 <= turns <= SENT_OFF:
            raise Refusal(f"The referee gives 1 to {SENT_OFF - 1} turns, or {SENT_OFF} for the whole match.")
        player.is_sent_off, player.in_sin_bin = turns == SENT_OFF, turns % SENT_OFF
        length = "the match" if player.is_sent_off else words.count(turns, "turn")
        return f"{self._called(player)} was sent off for {length}."

    def _cheer(self, bench: Bench, fans: int) -> str:
        if not 1 <= fans <= MOST_ON_A_CARD:
            raise Refusal(f"Give 1 to {MOST_ON_A_CARD} fans for one card.")
        bench.fans, bench.face_up = bench.fans + fans, bench.face_up + fans
        told = f"{bench.team} drew {words.count(fans, 'fan')}"
        if bench.face_up < FANS_FOR_A_DIE:
            return f"{told}, and have {bench.face_up} face up."
        bench.face_up, bench.dice = 0, bench.dice + 1
        return f"{told}, turned their cards over and gained a coaching die."

    def _end_rush(self) -> str:
        back = []
        for player in self.benches[self.active].players:
            back += [player.member] if player.in_sin_bin == 1 else []
            player.in_sin_bin = max(0, player.in_sin_bin - 1)
        if self.rush == RUSHES:
            return self._full_time()
        self.rush += 1
        return f"Rush {self.rush - 1} ended." + (f" Back on the bench: {words.listed(back)}." if back else "")

    def _full_time(self) -> str:
        if self.is_sudden_death:
            raise Refusal("This is sudden death, which lasts until the first strike.")
        self.rush, self.is_over = RUSHES + (not self.lead), bool(self.lead)
        return f"Full time. {self.standing}" + (
            "." if self.is_over else ": the next strike wins, and nobody comes on."
        )

    def _earned(self, player: Player, before: int) -> str:
        return f" (+{earned} XP)" if (earned := self.xp(player) - before) else ""

    def _called(self, player: Player) -> str:
        return f"{player.member} of {self.benches[player.side].team}"
