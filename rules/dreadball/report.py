"""A match report, and the ways in which one can contradict itself or the rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from uuid import UUID

from rules.dreadball.content import GUARD, STRIKER, beside_name
from rules.dreadball.hires import places_taken
from rules.dreadball.result import CONCEDED, FULL_TIME, NO_THROWER, STOPPED, SUDDEN_DEATH, by_margin
from rules.dreadball.settings import Settings
from rules.refusal import Refusal
from rules.results import SIDES, Result, Side, other

FAR_STRIKE, BEST_STRIKE = 3, 4
ON_THE_PITCH = 6
# The best strike in each of the fourteen rushes.
MOST_SCORED = 14 * BEST_STRIKE
# The hits that earn XP.
SERIOUS = 3


@dataclass(frozen=True, kw_only=True)
class Member:
    """A player in a line-up. `hired` is empty for the team's own, and a hire has no number."""

    id: UUID
    number: int
    name: str
    role: str
    cost: int = 0
    hired: str = ""
    position_name: str = ""
    is_prima_donna: bool = False

    def __str__(self) -> str:
        return self.name if self.hired else f"#{self.number} {self.name}"

    @property
    def can_throw(self) -> bool:
        return self.role != GUARD or self.is_prima_donna

    @property
    def beside_name(self) -> str:
        if self.is_prima_donna:
            return f"{self.position_name or self.role} or {STRIKER}"
        if not self.position_name and self.role in self.name:
            return ""
        return beside_name(name=self.name, position_name=self.position_name, role=self.role)


@dataclass(frozen=True, kw_only=True)
class LineUp:
    """One side as it was at kick-off."""

    team: str
    ranking: int
    members: tuple[Member, ...]
    bonus_left: int = 0
    dice: int = 0


@dataclass(frozen=True)
class Strike:
    side: Side
    points: int
    player: UUID | None = None


@dataclass(frozen=True, kw_only=True)
class Injury:
    """Three or more hits on a player of `side`."""

    side: Side
    victim: UUID | None
    by: UUID | None
    killed: bool = False


@dataclass(frozen=True, kw_only=True)
class Report:
    """With `every_strike`, the strikes are the whole match in order, and give the result.

    `winner` is then needed only where they cannot tell: a concession, or nobody left to throw.
    Without it, `loser_score` is the loser's strike points, if anyone counted them.
    `fans` is home then away, and None where nobody counted them.
    """

    winner: Side | None = None
    margin: int | None = None
    ending: str = FULL_TIME
    every_strike: bool = False
    strikes: tuple[Strike, ...] = ()
    injuries: tuple[Injury, ...] = ()
    sat_out: tuple[UUID, ...] = ()
    fans: tuple[int, int] | None = None
    loser_score: int | None = None

    @property
    def named(self) -> set[UUID]:
        hurt = (id for each in self.injuries for id in (each.victim, each.by))
        return {id for id in (*(each.player for each in self.strikes), *hurt, *self.sat_out) if id}

    @property
    def has_details(self) -> bool:
        return bool(self.strikes or self.injuries or self.sat_out)

    @property
    def gives_only_the_margin(self) -> bool:
        return not self.every_strike and self.loser_score is None and self.ending != CONCEDED


def result_of(report: Report, settings: Settings) -> Result:
    if report.ending not in (FULL_TIME, SUDDEN_DEATH, NO_THROWER, STOPPED, CONCEDED):
        raise Refusal("That is not a way for a match to end.")
    for strike in report.strikes:
        if not 1 <= strike.points <= BEST_STRIKE:
            raise Refusal(f"A strike is worth 1 to {BEST_STRIKE}, not {strike.points}.")
    if report.ending == CONCEDED and report.winner is None:
        raise Refusal("A conceded match has a winner. Say who won.")
    if report.ending == STOPPED and not settings.stopped_score_stands:
        raise Refusal(
            "In this league a match that is stopped early has no result: finish it or play it again."
        )
    if report.every_strike:
        result = _from_strikes(report, settings)
    else:
        result = _with_loser_score(_from_margin(report, settings), report)
    if result.winner is None and not settings.allow_draws:
        raise Refusal("This league has no draws: play on until one side wins.")
    return result


def _from_margin(report: Report, settings: Settings) -> Result:
    margin, widest = report.margin, settings.landslide_margin - 1 + BEST_STRIKE
    if report.ending == CONCEDED:
        return by_margin(report.winner, settings.landslide_margin, CONCEDED)
    if report.winner is None or report.ending == NO_THROWER:
        if margin:
            raise Refusal(f"The scores were level, so the margin cannot be {margin}.")
        return by_margin(report.winner, 0, report.ending)
    if margin is None:
        raise Refusal("Say what the winning margin was.")
    if margin < 1:
        raise Refusal("A win is by 1 or more, unless the loser had nobody left to throw in sudden death.")
    if margin > widest:
        raise Refusal(
            f"A lead of {settings.landslide_margin} ends the match, so the widest margin is {widest}."
        )
    if report.ending == SUDDEN_DEATH and margin > BEST_STRIKE:
        raise Refusal(f"The first strike wins sudden death, so the margin is {BEST_STRIKE} at most.")
    return by_margin(report.winner, margin, report.ending)


def _with_loser_score(result: Result, report: Report) -> Result:
    if report.loser_score is None or result.ending == CONCEDED:
        return result
    if not 0 <= report.loser_score <= MOST_SCORED:
        raise Refusal(f"A team scores 0 to {MOST_SCORED} strike points, not {report.loser_score}.")
    result = replace(
        result,
        home_score=result.home_score + report.loser_score,
        away_score=result.away_score + report.loser_score,
    )
    for side in SIDES:
        listed = sum(strike.points for strike in report.strikes if strike.side == side)
        if listed > result.score(side):
            raise Refusal(
                f"That margin and loser’s score make it {result.home_score}–{result.away_score}, "
                f"but the strikes that are listed give one side {listed}."
            )
    return result


def _from_strikes(report: Report, settings: Settings) -> Result:
    if not report.strikes and report.ending == FULL_TIME:
        raise Refusal("List the strikes, or give the winner and margin instead.")
    score = dict.fromkeys(SIDES, 0)
    lead_before = lead = 0
    for number, strike in enumerate(report.strikes):
        if lead >= settings.landslide_margin:
            raise Refusal(
                f"Strike {number} made a lead of {lead}, which ends the match. No strike can follow it."
            )
        score[strike.side] += strike.points
        lead_before, lead = lead, abs(score["home"] - score["away"])

    if report.ending == CONCEDED:
        if lead >= settings.landslide_margin:
            raise Refusal(f"A lead of {lead} had already ended the match, so nobody conceded it.")
        return by_margin(report.winner, settings.landslide_margin, CONCEDED)
    if report.ending == NO_THROWER and lead:
        raise Refusal(f"Sudden death starts level, but these strikes leave a lead of {lead}.")
    if report.ending == SUDDEN_DEATH and lead and lead_before:
        raise Refusal(
            f"Sudden death starts level, but there was a lead of {lead_before} before the last strike."
        )
    if not lead and report.ending in (FULL_TIME, SUDDEN_DEATH):
        raise Refusal(
            f"The strikes add up to {score['home']}–{score['away']}, and a level match goes to sudden death. "
            "Add the strike that won it, or say how it ended."
        )
    winner = max(SIDES, key=score.__getitem__) if lead else None
    if report.ending == NO_THROWER:
        winner = report.winner
    if report.winner not in (None, winner) or report.margin not in (None, lead):
        raise Refusal(
            f"The strikes add up to {score['home']}–{score['away']}, which is not the result given."
        )
    return Result(score["home"], score["away"], winner, report.ending)


def check_details(
    report: Report, line_ups: Mapping[Side, LineUp], settings: Settings, *, earns_xp: bool = True
) -> None:
    def took_part(id: UUID, side: Side, as_what: str) -> Member:
        member = next((m for m in line_ups[side].members if m.id == id), None)
        if member is None:
            raise Refusal(f"{as_what} must be in the line-up of {line_ups[side].team}.")
        if id in report.sat_out:
            raise Refusal(f"{member} is named in a strike or an injury, but is not ticked as having played.")
        return member

    for line_up in line_ups.values():
        played = sum(member.id not in report.sat_out for member in line_up.members)
        if played < (needed := min(ON_THE_PITCH, len(line_up.members))):
            raise Refusal(
                f"{needed} players of {line_up.team} start on the pitch, but only {played} are ticked."
            )
        hires = [each.hired for each in line_up.members if each.hired and each.id not in report.sat_out]
        taken = places_taken(players=played - len(hires), hires=hires, settings=settings)
        if taken > settings.max_line_up:
            raise Refusal(
                f"A line-up holds {settings.max_line_up}, and {line_up.team} have {taken}. "
                "Untick any who sat out."
            )

    for strike in report.strikes:
        if strike.player and not (scorer := took_part(strike.player, strike.side, "The scorer")).can_throw:
            raise Refusal(f"{scorer} is a Guard, and a Guard cannot throw a strike.")

    _check_throwers(report, line_ups)

    deaths: Counter[UUID] = Counter()
    for injury in report.injuries:
        if injury.by:
            took_part(injury.by, other(injury.side), "An injury is caused by an opponent, who")
        if injury.victim:
            victim = took_part(injury.victim, injury.side, "The injured player")
            deaths[victim.id] += injury.killed
            if deaths[victim.id] > 1:
                raise Refusal(f"{victim} is killed twice.")
        elif injury.killed and line_ups[injury.side].members:
            raise Refusal("Say which player was killed.")

    if report.fans and min(report.fans) < 0:
        raise Refusal("A team cannot have fewer than 0 fans.")
    if earns_xp and not report.every_strike:
        _check_last_strike(report, line_ups, settings)


def _check_throwers(report: Report, line_ups: Mapping[Side, LineUp]) -> None:
    scorers = {strike.side for strike in report.strikes}
    if report.winner and report.ending != CONCEDED:
        scorers.add(report.winner)
    for side in scorers:
        # In an event, a team may play with no roster entered.
        if (members := line_ups[side].members) and not any(
            each.can_throw and each.id not in report.sat_out for each in members
        ):
            raise Refusal(f"{line_ups[side].team} played nobody who can throw, so they cannot have scored.")


def _check_last_strike(report: Report, line_ups: Mapping[Side, LineUp], settings: Settings) -> None:
    """Some margins can only come from a far strike, and its scorer is owed XP."""
    result = result_of(report, settings)
    if result.winner is None or result.ending == CONCEDED:
        return
    if result.ending == SUDDEN_DEATH:
        possible = range(result.margin, result.margin + 1)
    else:
        possible = range(result.margin - settings.landslide_margin + 1, BEST_STRIKE + 1)
    if possible.start >= FAR_STRIKE and not any(
        strike.side == result.winner and strike.points in possible for strike in report.strikes
    ):
        worth = " or ".join(map(str, possible))
        raise Refusal(
            f"To win that way by {result.margin}, {line_ups[result.winner].team} must have ended on a strike "
            f"worth {worth}. Add it to the strikes."
        )


def report_of(result: Result) -> Report:
    """One that says only what the result does."""
    if result.ending == CONCEDED:
        return Report(winner=result.winner, ending=CONCEDED)
    loser_score = min(result.home_score, result.away_score) or None
    return Report(
        winner=result.winner, margin=result.margin or None, ending=result.ending, loser_score=loser_score
    )


def result_from_scores(told: Result, settings: Settings) -> Result:
    """Where only the scores are known. A winner on level scores was the last with a thrower."""
    ending = NO_THROWER if not told.margin and told.winner and told.ending != CONCEDED else told.ending
    if ending == SUDDEN_DEATH and told.winner is None:
        ending = NO_THROWER
    checked = result_of(Report(winner=told.winner, margin=told.margin, ending=ending), settings)
    return checked if ending == CONCEDED else Result(told.home_score, told.away_score, told.winner, ending)
