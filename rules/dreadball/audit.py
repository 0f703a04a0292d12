"""Whether each entry of a team's book still holds, against its grant and the limits recorded in it."""

from collections.abc import Hashable
from dataclasses import replace
from uuid import UUID

from rules import words
from rules.audit import Auditor, Conflict, WrittenOff
from rules.dreadball import entries as e
from rules.dreadball import sequence, story
from rules.dreadball.adjustment import share_of
from rules.dreadball.book import apply
from rules.dreadball.grants import Award, Chance, Choice, Death, Revenue, Turn
from rules.dreadball.team import ACTIVE, ON_ROSTER, G, Player, Team

OF_A_RANK = (e.AdvancementRolled, e.Advanced)


class TeamAuditor(Auditor[e.TeamEntry, Team]):
    def empty(self) -> Team:
        return Team()

    def apply(self, state: Team, entry: e.TeamEntry) -> None:
        apply(state, entry)

    def copy(self, state: Team) -> Team:
        return state.copy()

    def is_fixed(self, entry: e.TeamEntry) -> bool:
        return isinstance(entry, e.Opened | e.KickedOff | e.Played | e.MvpHired)

    def link(self, entry: e.TeamEntry) -> Hashable:
        return (entry.match, entry.player) if isinstance(entry, OF_A_RANK) else None

    def tell(self, entry: e.TeamEntry, state: Team) -> str:
        return story.tell(entry, state)

    def tell_shortfall(self, lacking: WrittenOff, state: Team) -> str:
        return f"{lacking.amount} XP" if lacking.member else f"{lacking.amount}mc"

    def shortfall(self, state: Team, entry: e.TeamEntry) -> WrittenOff | None:
        cost, player = _cost(state, entry)
        lacking = cost - (state.players[player].xp if player else state.cash)
        return WrittenOff(amount=lacking, member=player) if lacking > 0 else None

    def restate(self, state: Team, entry: e.TeamEntry) -> e.TeamEntry:
        match entry:
            case e.Awarded() | e.AwardedToHire():
                _check_award(state, entry)
            case e.AdvancementRolled() | e.Advanced() | e.AdvancementPassed():
                return _rank(state, entry)
            case e.RevenueBanked():
                return _revenue(state, entry)
            case e.RevivalRolled() | e.Revived() | e.Sold():
                return _death(state, entry)
            case e.PlayerBought() | e.CardBought() | e.DieBought() | e.StaffBought():
                _check_purchase(state, entry)
            case e.Released() | e.PlayerRemoved() | e.RankBought():
                if (player := _on_roster(state, entry.player)).status != ACTIVE:
                    raise Conflict(f"{player} was dead by then")
            case e.XpAdjusted():
                _on_roster(state, entry.player)
            case e.PlayerAdded():
                _check_room(state, entry.player, entry.room)
            case e.PlayerRestored():
                if entry.player not in state.players or state.players[entry.player].status in ON_ROSTER:
                    raise Conflict("the player had not left the team")
                _check_room(state, state.players[entry.player], entry.room)
            case e.HoldingsAdjusted():
                return _holdings(state, entry)
        return entry


def _cost(team: Team, entry: e.TeamEntry) -> tuple[int, UUID | None]:
    """In cash, or in the XP of that player."""
    match entry:
        case (
            e.Revived() | e.PlayerBought() | e.CardBought() | e.DieBought() | e.StaffBought() | e.RankBought()
        ):
            return entry.price, None
        case e.MvpHired():
            return entry.from_cash, None
        case e.HoldingsAdjusted():
            return -entry.cash, None
        case e.AdvancementRolled():
            chance = _granted(team, Chance, entry.match, "")
            return sequence.rank_cost(entry.rank, xp_per_rank=chance.xp_per_rank), entry.player
        case e.Advanced():
            return entry.xp, entry.player
        case e.XpAdjusted():
            return -entry.xp, entry.player
    return 0, None


def _granted(team: Team, kind: type[G], match: UUID, otherwise: str, player: UUID | None = None) -> G:
    if grant := team.grant_for(kind, match, player):
        return grant
    raise Conflict(otherwise)


def _on_roster(team: Team, player: UUID) -> Player:
    if player not in team.players or team.players[player].status not in ON_ROSTER:
        raise Conflict("the player was not on the roster")
    return team.players[player]


def _check_award(team: Team, entry: e.Awarded | e.AwardedToHire) -> None:
    award = _granted(team, Award, entry.match, "that match brings them no Man of the Match")
    if (
        entry.player not in award.candidates
        if isinstance(entry, e.Awarded)
        else entry.name not in [hire.name for hire in award.hires]
    ):
        raise Conflict("the player was not in the draw")


def _rank(team: Team, entry: e.AdvancementRolled | e.Advanced | e.AdvancementPassed) -> e.TeamEntry:
    player, why = _on_roster(team, entry.player), "the player had no chance to advance after that match"
    if player.id not in _granted(team, Chance, entry.match, why).players:
        raise Conflict(why)
    if isinstance(entry, e.AdvancementRolled):
        if entry.rank != player.rank + 1:
            raise Conflict(f"{player} was at rank {player.rank}, not rank {entry.rank - 1}")
        if entry.dice_spent > team.dice:
            raise Conflict("the team had no coaching die to give up")
        if entry.dice_spent:
            return replace(
                entry, dice_value=share_of(entry.dice_spent, held=team.dice, value=team.dice_value)
            )
    if isinstance(entry, e.Advanced):
        _granted(team, Choice, entry.match, "its roll no longer stands", player.id)
        gain = entry.advancement.gain
        if gain.key in (*player.improved, *player.abilities):
            raise Conflict(f"{player} had gained {gain.name} already")
    return entry


def _revenue(team: Team, entry: e.RevenueBanked) -> e.RevenueBanked:
    dice = _granted(team, Revenue, entry.match, "that match brings them no such revenue").dice
    if entry.dice == dice:
        return entry
    if not entry.faces:
        raise Conflict(f"only the total was noted, and the roll is now {words.dice(dice)}")
    rolled = entry.faces + entry.dropped
    faces = rolled[:dice]
    return replace(entry, dice=len(faces), faces=faces, dropped=rolled[dice:], amount=sum(faces))


def _death(team: Team, entry: e.RevivalRolled | e.Revived | e.Sold) -> e.TeamEntry:
    _on_roster(team, entry.player)
    death = _granted(team, Death, entry.match, "the player did not die in that match", entry.player)
    if not isinstance(entry, e.Revived):
        return entry
    if death.price is None:
        raise Conflict("its roll no longer stands")
    return replace(entry, price=death.price)


def _check_purchase(team: Team, entry: e.PlayerBought | e.CardBought | e.DieBought | e.StaffBought) -> None:
    if (turn := team.granted(Turn)) is None:
        raise Conflict("the team had no turn to buy")
    match entry:
        case e.PlayerBought():
            _check_room(team, entry.player, entry.room)
            return
        case e.CardBought():
            held, left = team.cards, turn.cards
        case e.DieBought():
            held, left = team.dice, turn.dice
        case e.StaffBought():
            held, left = sum(each.key == entry.member.key for each in team.staff), 1
    if left < 1:
        raise Conflict("the team had bought as many as one turn allows")
    if held >= entry.limit:
        raise Conflict(f"the team was at the limit of {entry.limit}")


def _check_room(team: Team, player: Player, room: e.Room) -> None:
    alike = sum(each.position == player.position for each in team.roster)
    if alike >= room.of_his_position or len(team.roster) >= room.in_all:
        raise Conflict("the roster had no room for the player")


def _holdings(team: Team, entry: e.HoldingsAdjusted) -> e.HoldingsAdjusted:
    for change, held, most in (
        (entry.cards, team.cards, entry.most_cards),
        (entry.dice, team.dice, entry.most_dice),
    ):
        if held + change < 0:
            raise Conflict("the team lacked the card or coaching die")
        if change > 0 and held + change > most:
            raise Conflict(f"that took the team over the limit of {most}")
    if entry.cards < 0:
        entry = replace(entry, cards_value=-share_of(-entry.cards, held=team.cards, value=team.cards_value))
    if entry.dice < 0:
        entry = replace(entry, dice_value=-share_of(-entry.dice, held=team.dice, value=team.dice_value))
    return entry
