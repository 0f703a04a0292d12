"""Folding a team's book. It only adds up, so no later rule or price can rewrite the past."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import assert_never
from uuid import UUID

from rules.audit import WrittenOff
from rules.dreadball import entries as e
from rules.dreadball.grants import Award, Chance, Choice, Death, Revenue, Turn
from rules.dreadball.team import ACTIVE, DEAD, ON_ROSTER, RELEASED, SOLD, Advancement, G, Player, Team


def fold(entries: Iterable[e.TeamEntry]) -> Team:
    team = Team()
    for entry in entries:
        apply(team, entry)
    return team


def apply(team: Team, entry: e.TeamEntry) -> None:
    match entry:
        case e.Opened():
            team.players = {player.id: copy(player) for player in entry.players}
            team.cash, team.staff, team.grants = entry.cash, list(entry.staff), list(entry.grants)
            team.cards, team.cards_value = entry.cards, entry.cards_value
            team.dice, team.dice_value = entry.dice, entry.dice_value
        case e.Renamed():
            _rename(team, entry)
        case e.KickedOff():
            # The others are unused only where a correction has added them, and are still owed.
            team.grants = [grant for grant in team.grants if not isinstance(grant, Chance | Turn)]
        case e.Played():
            _play(team, entry)
        case e.Awarded():
            _use(team, Award, entry.match)
            team.players[entry.player].xp += entry.xp
            team.players[entry.player].awards += 1
        case e.AwardedToHire():
            _use(team, Award, entry.match)
        case e.AdvancementRolled():
            team.grants.append(
                Choice(match=entry.match, player=entry.player, table=entry.table, face=entry.face)
            )
            team.dice -= entry.dice_spent
            team.dice_value -= entry.dice_value
        case e.Advanced():
            _use(team, Choice, entry.match, entry.player)
            _use_chance(team, entry.match, entry.player)
            _advance(team.players[entry.player], entry)
        case e.AdvancementPassed():
            _use_chance(team, entry.match, entry.player)
        case e.RevenueBanked():
            revenue = _use(team, Revenue, entry.match)
            if entry.dice < revenue.dice:
                team.grants.append(replace(revenue, banked=revenue.banked + entry.dice))
            team.cash += entry.amount
        case e.RevivalRolled():
            team.grants.append(replace(_use(team, Death, entry.match, entry.player), face=entry.face))
        case e.Revived():
            _use(team, Death, entry.match, entry.player)
            if not any(death.player == entry.player for death in team.all_granted(Death)):
                team.players[entry.player].status = ACTIVE
            team.cash -= entry.price
        case e.Sold():
            _use(team, Death, entry.match, entry.player)
            team.grants = [g for g in team.grants if not (isinstance(g, Death) and g.player == entry.player)]
            team.players[entry.player].status = SOLD
            team.cash += entry.price
        case e.PlayerBought():
            team.players[entry.player.id] = copy(entry.player)
            team.cash -= entry.price
            _clear_numbers(team, keep={entry.player.id})
        case e.CardBought():
            turn = _use_turn(team)
            team.grants.append(replace(turn, cards=turn.cards - 1))
            team.cards += 1
            team.cards_value += entry.value
            team.cash -= entry.price
        case e.DieBought():
            turn = _use_turn(team)
            team.grants.append(replace(turn, dice=turn.dice - 1))
            team.dice += 1
            team.dice_value += entry.value
            team.cash -= entry.price
        case e.Released():
            team.players[entry.player].status = RELEASED
            team.cash += entry.price
        case e.StaffBought():
            team.staff.append(entry.member)
            team.cash -= entry.price
        case e.MvpHired():
            team.cash -= entry.from_cash
        case e.RankBought():
            team.grants = [*(grant for grant in team.grants if not isinstance(grant, Chance)), entry.chance]
            team.cash -= entry.price
        case WrittenOff(member=UUID() as player):
            team.players[player].xp += entry.amount
        case WrittenOff():
            team.cash += entry.amount
        case _:
            _adjust(team, entry)


def _adjust(team: Team, entry: e.Adjustment) -> None:
    match entry:
        case e.HoldingsAdjusted():
            for name in ("cash", "cards", "cards_value", "dice", "dice_value"):
                setattr(team, name, getattr(team, name) + getattr(entry, name))
        case e.XpAdjusted():
            team.players[entry.player].xp += entry.xp
        case e.PlayerAdded():
            team.players[entry.player.id] = copy(entry.player)
            _clear_numbers(team, keep={entry.player.id})
        case e.PlayerRemoved():
            team.players[entry.player].status = RELEASED
        case e.PlayerRestored():
            others = {player.id for player in team.roster}
            team.players[entry.player].status = ACTIVE
            _clear_numbers(team, keep=others)
        case _:
            assert_never(entry)


def _use(team: Team, kind: type[G], match: UUID | None, player: UUID | None = None) -> G:
    if (grant := team.grant_for(kind, match, player)) is None:
        raise LookupError(f"The book uses a {kind.__name__} that it was not granted.")
    team.grants.remove(grant)
    return grant


def _use_turn(team: Team) -> Turn:
    """Whichever is open: if a match is withdrawn, the turn before it carries on."""
    return _use(team, Turn, team.all_granted(Turn)[0].match)


def _use_chance(team: Team, match: UUID, player: UUID) -> None:
    chance = _use(team, Chance, match)
    team.grants.append(replace(chance, players=tuple(id for id in chance.players if id != player)))


def _play(team: Team, entry: e.Played) -> None:
    """A correction can take away a player who played later. What they did goes with them."""
    # A copy keeps the ids' hashes, which are most of the cost of folding a long book.
    there = team.players.copy()
    for gone in [each for each in there.values() if each.status not in ON_ROSTER]:
        del there[gone.id]
    for player in filter(None, map(there.get, entry.players)):
        player.matches += 1
    for feat in entry.feats:
        if feat.player in there:
            player = there[feat.player]
            player.strikes += len(feat.strikes)
            player.injuries += feat.injuries
            player.kills += feat.kills
            player.xp += feat.xp
            if feat.killed:
                player.status, player.xp = DEAD, 0
                player.deaths += 1
    team.cash += entry.bonus_kept
    for grant in entry.grants:
        if isinstance(grant, Award):
            if candidates := tuple(id for id in grant.candidates if id in there):
                team.grants.append(replace(grant, candidates=candidates))
        elif not isinstance(grant, Death) or grant.player in there:
            team.grants.append(grant)


def _advance(player: Player, entry: e.Advanced) -> None:
    player.xp -= entry.xp
    player.value += entry.value
    take_rank(player, entry.advancement)


def take_rank(player: Player, advancement: Advancement) -> None:
    gain = advancement.gain
    player.rank += 1
    player.advancements += (advancement,)
    if gain.stat:
        setattr(player, gain.stat, getattr(player, gain.stat) - 1)
    if gain.ability:
        player.abilities = (*(key for key in player.abilities if key != gain.replaces), gain.ability)
    if gain.armour:
        player.armour = gain.armour


def _rename(team: Team, entry: e.Renamed) -> None:
    # Names outlive an undo, so one may belong to a player whose purchase was taken back.
    shirts = [shirt for shirt in entry.shirts if shirt.player in team.players]
    for shirt in shirts:
        team.players[shirt.player].number = shirt.number
        team.players[shirt.player].name = shirt.name
    _clear_numbers(team, keep={shirt.player for shirt in shirts})


def _clear_numbers(team: Team, *, keep: set[UUID]) -> None:
    """A player whom an undo brought back takes a free number, if their own has been given away."""
    given = {player.number for player in team.roster if player.id in keep}
    for player in team.roster:
        if player.id not in keep and player.number in given:
            player.number = team.free_number()
