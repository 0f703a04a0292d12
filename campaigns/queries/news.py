"""A campaign's shifts and results, for a chat channel or a calendar."""

from collections.abc import Collection, Iterator, Sequence
from uuid import UUID

from campaigns.models import Army, Battle, Turn
from campaigns.models.battles import KEPT_COLUMNS
from campaigns.queries.alerts import of_battles
from campaigns.queries.campaign import Campaign
from league.core.game.news import Alert, News, Story, Verdict
from league.core.models import Action, Competition
from rules import words


class CampaignNews(News):
    covers = "news, each shift of the kingdoms, and the results of battles"

    def verdicts(self, competition: Competition, subjects: Collection[UUID] | None) -> Iterator[Verdict]:
        battles = competition.battles.select_related("home", "away", "turn").defer(*KEPT_COLUMNS)
        for battle in battles if subjects is None else battles.filter(uuid__in=subjects):
            yield Verdict(
                subject=battle.uuid,
                gist=f"{battle.ending} {battle.winner}" if battle.is_over else "",
                occasion=str(battle.turn or "Battle"),
                told=_result(battle),
                path=battle.get_absolute_url(),
            )

    def alerts(self, competition: Competition, subjects: Collection[UUID]) -> Iterator[Alert]:
        return of_battles(competition, subjects)

    def stories(self, competition: Competition, done: Sequence[Action]) -> Iterator[Story]:
        # The last thing that a change to a turn records says what the change was.
        last = done[-1]
        if last.verb not in (
            "shift_kingdoms",
            "change_neighbours",
            "date_turn",
            "take_back_shift",
            "call_off",
        ):
            return
        turns = Campaign(competition).turns
        if last.verb == "take_back_shift":
            goes_on = [f"{turns[-1]} goes on:", *tell_turn(turns[-1])] if turns else []
            yield Story("The shift is taken back", [last.summary, *goes_on], competition.url("kingdoms"))
        for turn in (each for each in turns if each.uuid == last.subject):
            lines = [*tell_turn(turn), *([f"To be fought on {turn.when}."] if turn.when else [])]
            if last.verb == "shift_kingdoms":
                yield Story(f"{turn}: the kingdoms have shifted", lines, path_of(turn))
            elif last.verb == "change_neighbours":
                yield Story(f"{turn}: the neighbours have changed", lines, path_of(turn))
            else:
                yield Story(f"{turn} has changed", [last.summary], path_of(turn))


def path_of(turn: Turn) -> str:
    return turn.competition.url("kingdoms-in", turn.number)


def tell_turn(turn: Turn) -> Iterator[str]:
    """A line for each pair of neighbours, and one for those who rest."""
    for border in turn.neighbours:
        pair = " v ".join(map(_with_kingdom, border.armies))
        if border.battle is None:
            yield f"{pair}: {'carried over' if border.is_carried else 'dropped'}"
        else:
            yield _result(border.battle) if border.battle.is_over else pair
    if turn.resting:
        yield f"Resting: {words.listed(map(_with_kingdom, turn.resting))}"


def _with_kingdom(army: Army) -> str:
    return army.name if army.kingdom_name in army.name else f"{army} ({army.kingdom})"


def _result(battle: Battle) -> str:
    """A campaign that has neither turns nor named kingdoms says no more than who took the castle."""
    if (army := battle.conquered) and (army.kingdom or battle.turn_id):
        return f"{battle.told}, and conquered {army.kingdom or 'their kingdom'}"
    return battle.told
