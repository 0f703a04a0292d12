"""Shifting the kingdoms, and changing or taking back a shift."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db.models import Q

from campaigns.actions.battles import drop
from campaigns.models import Army, Battle, Border, Turn
from campaigns.queries.campaign import Campaign
from campaigns.queries.disputes import REPORT
from campaigns.queries.shifts import Pair, Shift
from league.core.corrections.previews import Preview, require_agreed
from league.core.dates import check_year
from league.core.journal.action import action
from league.core.journal.write import OutOfDate, Write
from rules import words
from rules.refusal import Refusal

BY_CHALLENGE = "This campaign goes by challenge. To have turns, change how battles are arranged, under Rules."
# What a draft rests on.
CHANGES_THE_DRAW = Q(verb__in=("shift_kingdoms", "change_neighbours", "take_back_shift", REPORT))


@action("shift_kingdoms")
def shift_kingdoms(
    write: Write,
    *,
    number: int,
    pairs: Sequence[Pair],
    resting: Sequence[Army] = (),
    day: date | None = None,
    starts_at: datetime | None = None,
    previewed: str = "",
) -> None:
    """An unfought battle is carried over if its two armies are among the `pairs`, and otherwise dropped."""
    write.require_organiser()
    shift = Shift(Campaign(write.competition))
    if not shift.campaign.goes_by_turns:
        raise Refusal(BY_CHALLENGE)
    if number != shift.number:
        raise OutOfDate(f"Nothing was changed, since the next turn is now turn {shift.number}.")
    write.require_seen(CHANGES_THE_DRAW)
    _check(shift, pairs, resting)
    turn = Turn(competition=write.competition, number=number)
    _date(turn, day, starts_at)
    unfought = [each.pk for each in shift.borders if each.battle in shift.unfought]
    Border.objects.filter(pk__in=unfought).update(was_unfought=True)
    _seat(write, shift, turn, pairs, resting, previewed)
    summary = f"The kingdoms shifted for turn {number}, with {words.count(len(pairs), 'battle')} to fight"
    summary += f" on {turn.when}." if turn.when else "."
    carried = [battle for battle in shift.unfought if battle.pair in map(_ids, pairs)]
    summary += f" Carried over: {words.listed(carried)}." if carried else ""
    summary += f" {words.listed(resting)} rest." if resting else ""
    write.record(summary, *_all_of(pairs, resting), subject=turn.uuid)


@action("change_neighbours")
def change_neighbours(
    write: Write,
    *,
    turn: Turn,
    pairs: Sequence[Pair],
    resting: Sequence[Army] = (),
    previewed: str = "",
) -> None:
    """`pairs` and `resting` replace all but those who have fought. Anyone else counts as absent."""
    shift = _latest(write, turn)
    _check(shift, pairs, resting)
    before = {each.pair: each for each in turn.borders.all()}
    placed, kept = {army.pk for army in _all_of(pairs, resting)}, {_ids(pair) for pair in pairs}
    unfought = {battle.pair for battle in shift.unfought}
    rested = {border.home_id for border in before.values() if border.away_id is None}
    if kept == unfought and rested & shift.armies.keys() == {army.pk for army in resting}:
        raise Refusal(f"That is how turn {turn.number} stands already.")
    gone = [pair for pair in before if None in pair or pair in unfought or pair & placed]
    turn.borders.filter(pk__in=[before[pair].pk for pair in gone]).delete()
    _set_loose(each.battle for each in shift.borders if each.battle and each.pair in gone)
    _seat(write, shift, turn, pairs, resting, previewed)
    told = [f"{one} v {other}" for one, other in pairs if _ids((one, other)) not in unfought]
    summary = f"Changed the neighbours in turn {turn.number}" + (f": {words.listed(told)}." if told else ".")
    summary += f" {words.listed(resting)} rest." if resting else ""
    write.record(summary, *_all_of(pairs, resting), subject=turn.uuid)


@action("take_back_shift")
def take_back_shift(write: Write, *, turn: Turn, previewed: str = "") -> None:
    """The turn before it goes on, with the battles that it had still to fight."""
    shift = _latest(write, turn)
    if shift.fought:
        raise Refusal(f"{shift.fought[0]} has been fought, so only the other neighbours can be changed.")
    borders = [each for earlier in shift.earlier[-1:] for each in earlier.neighbours if each.was_unfought]
    battles = _keep(write, shift, {each.pair for each in borders}, previewed)
    for border in borders:
        battle = battles.get(border.pair) or Battle(competition=write.competition)
        if battle.pk is None:
            battle.home, battle.away = border.armies
        battle.turn, border.was_unfought = border.turn, False
        border.home, border.away = battle.home, battle.away
        battle.save()
        border.save()
    _set_loose(each.battle for each in shift.borders if each.battle)
    armies = [army for border in turn.borders.select_related("home", "away") for army in border.armies]
    write.record(f"Took back the shift for turn {turn.number}.", *armies, subject=turn.uuid)
    turn.delete()


@action("date_turn")
def date_turn(write: Write, *, turn: Turn, day: date | None, starts_at: datetime | None = None) -> None:
    write.require_organiser()
    before = turn.starts
    _date(turn, day, starts_at)
    if turn.starts != before:
        write.record(f"{turn} {f'is on {turn.when}' if turn.when else 'has no date'}.", subject=turn.uuid)


def _date(turn: Turn, day: date | None, starts_at: datetime | None) -> None:
    check_year(day, starts_at)
    turn.day = starts_at.astimezone(ZoneInfo(turn.competition.time_zone)).date() if starts_at else day
    turn.starts_at = starts_at
    turn.save()


def _latest(write: Write, turn: Turn) -> Shift:
    write.require_organiser()
    write.require_seen(CHANGES_THE_DRAW)
    campaign = Campaign(write.competition)
    if turn != campaign.turn:
        raise Refusal(f"The kingdoms have shifted since turn {turn.number}.")
    return Shift(campaign, is_again=True)


def _all_of(pairs: Sequence[Pair], resting: Sequence[Army]) -> list[Army]:
    return [*(army for pair in pairs for army in pair), *resting]


def _ids(pair: Pair) -> frozenset[int | None]:
    return frozenset(army.pk for army in pair)


def _check(shift: Shift, pairs: Sequence[Pair], resting: Sequence[Army]) -> None:
    for army, places in Counter(_all_of(pairs, resting)).items():
        if any(army.pk in battle.pair for battle in shift.fought):
            raise Refusal(f"{army} have fought in this turn already.")
        if army.pk not in shift.armies:
            raise Refusal(f"{army} are out of the campaign.")
        if places > 1:
            raise Refusal(f"{army} can have only one place in a turn.")
    if not (pairs or shift.fought):
        raise Refusal("A turn needs two kingdoms at least.")


def _seat(
    write: Write,
    shift: Shift,
    turn: Turn,
    pairs: Sequence[Pair],
    resting: Sequence[Army],
    previewed: str,
) -> None:
    """Gives each pair its battle. A challenge that is waiting between the two becomes that battle."""
    kept = _keep(write, shift, {_ids(pair) for pair in pairs}, previewed)
    challenges = {
        each.pair: each for each in shift.campaign.under_way if each.is_waiting and not each.turn_id
    }
    borders = []
    for home, away in pairs:
        pair = _ids((home, away))
        battle = kept.get(pair) or challenges.get(pair)
        battle = battle or Battle(competition=write.competition, home=home, away=away)
        battle.turn = turn
        battle.save()
        borders.append(Border(turn=turn, home=battle.home, away=battle.away))
    Border.objects.bulk_create([*borders, *(Border(turn=turn, home=army) for army in resting)])


def _keep(
    write: Write, shift: Shift, pairs: set[frozenset[int | None]], previewed: str
) -> dict[frozenset[int | None], Battle]:
    """The unfought battles of those pairs. The others are dropped, after a preview if any is set up."""
    dropped = [battle for battle in shift.unfought if battle.pair not in pairs]
    if lost := [work_on(battle) for battle in dropped if not battle.is_waiting]:
        require_agreed(Preview([], notes=lost), previewed)
    for battle in dropped:
        drop(write, battle, f"Dropped {battle} from turn {len(shift.campaign.turns)}.")
    return {battle.pair: battle for battle in shift.unfought if battle.pair in pairs}


def work_on(battle: Battle) -> str:
    """What would go with a battle that is set up."""
    taps = len(battle.log)
    parts = ["its set-up", *(["its handicap"] if battle.weaker else [])]
    parts += [f"its log of {words.count(taps, 'tap')}"] if taps else []
    return f"{battle} would lose {words.listed(parts)}."


def _set_loose(battles: Iterable[Battle]) -> None:
    """A withdrawn battle leaves its turn, so that its return cannot give an army two battles there."""
    Battle.objects.filter(pk__in=[each.pk for each in battles if each.is_withdrawn]).update(turn=None)
