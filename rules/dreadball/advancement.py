"""A new rank: which tables a player may roll on, and what each face gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import NAMESPACE_OID, UUID, uuid5

from rules import words
from rules.dice import Roll, check_faces
from rules.dreadball import sequence
from rules.dreadball.adjustment import share_of
from rules.dreadball.book import take_rank
from rules.dreadball.content import ANY_STAT, ANY_TABLE, COACHING, ROLES, STATS, THIS_TABLE, Tables
from rules.dreadball.entries import Advanced, AdvancementPassed, AdvancementRolled, RankBought, TeamEntry
from rules.dreadball.grants import Chance, Choice
from rules.dreadball.match import chance
from rules.dreadball.roster import turn_due
from rules.dreadball.settings import Settings
from rules.dreadball.team import Advancement, Gain, Player, Team
from rules.refusal import Refusal

CHOICES = {
    ANY_STAT: "Strength, Speed or Skill",
    THIS_TABLE: "Choose from this table",
    ANY_TABLE: "Choose from any role’s table",
}


@dataclass(frozen=True)
class Outcome:
    """What one face means for one player. `invalid` says why they cannot have what it names."""

    name: str
    gains: tuple[Gain, ...]
    is_choice: bool
    invalid: str = ""


@dataclass(frozen=True)
class Prospect:
    """A player with a rank to take."""

    player: Player
    team: Team
    tables: Tables
    chance: Chance

    def outcome(self, table: str, face: int) -> Outcome:
        result = THIS_TABLE if self.has_free_pick(table) else self.tables.faces[table][face - 1]
        if result == THIS_TABLE:
            return Outcome(CHOICES[result], self.valid_on([table]), is_choice=True)
        if result == ANY_TABLE:
            return Outcome(CHOICES[result], self.valid_on([table, *ROLES]), is_choice=True)
        if result == ANY_STAT:
            if stats := self._valid(STATS):
                return Outcome(CHOICES[result], stats, is_choice=True)
            return Outcome(CHOICES[result], self.valid_on([table]), True, "none of them can be improved")
        gain, invalid = self.gain(result)
        return Outcome(gain.name, self.valid_on([table]) if invalid else (gain,), bool(invalid), invalid)

    def has_free_pick(self, table: str) -> bool:
        return table not in (self.player.role, COACHING) and not self.chance.roll_on_other_table

    def valid_on(self, tables: Iterable[str]) -> tuple[Gain, ...]:
        """A choice is among named abilities and stats, never another choice."""
        faces = [result for table in tables for result in self.tables.faces[table]]
        return self._valid(
            named
            for result in faces
            for named in (STATS if result == ANY_STAT else [result])
            if named not in CHOICES
        )

    def role_tables(self) -> list[str]:
        """The player's own table while anything on it is valid, and after that the other roles'."""
        if self.valid_on([self.player.role]):
            return [self.player.role]
        return [role for role in ROLES if self.valid_on([role])]

    def closed(self, table: str) -> str:
        """Why the player cannot roll on that table, or nothing if they can."""
        if table not in self.tables.faces:
            return "There is no such table."
        if not self.valid_on([table]):
            return f"Nothing on the {table} table is left for this player."
        if table == COACHING:
            return "" if self.team.dice else "The Coaching table costs a coaching die, and the team has none."
        if table not in self.role_tables():
            return f"A {self.player.role} rolls on that role’s own table while anything on it is left."
        return ""

    @property
    def may_pass(self) -> bool:
        """Nobody is made to give up a coaching die, so a player with no role's table left may pass."""
        return not self.chance.must_advance or not self.role_tables()

    @property
    def cost(self) -> int:
        return sequence.rank_cost(self.player.rank + 1, xp_per_rank=self.chance.xp_per_rank)

    def _valid(self, results: Iterable[str]) -> tuple[Gain, ...]:
        return tuple(dict.fromkeys(gain for gain, invalid in map(self.gain, results) if not invalid))

    def gain(self, result: str) -> tuple[Gain, str]:
        player, abilities = self.player, self.tables.abilities
        if result in STATS:
            gain = Gain(name=result.capitalize(), stat=result)
            if result in player.improved:
                return gain, f"{gain.name} has improved once already"
            if (stat := getattr(player, result)) <= self.chance.best_stat:
                return gain, f"{gain.name} is {stat}+ already"
            return gain, ""

        ability = abilities[result]
        better = next((a for a in abilities.values() if a.replaces == ability.key), None)
        if better and ability.key in player.abilities:
            ability = better
        gain = Gain(name=ability.name, ability=ability.key, replaces=ability.replaces, armour=ability.armour)
        if better and better.key in player.abilities:
            return gain, f"the player has {better.name} already"
        if ability.key in player.abilities:
            return gain, f"the player has {ability.name} already"
        if player.role not in ability.roles:
            return gain, f"a {player.role} cannot have it"
        return gain, ""


def prospect(team: Team, *, player: UUID, tables: Tables) -> Prospect:
    sequence.require(team, sequence.ADVANCE)
    granted = team.granted(Chance)
    if granted is None or team.player(player) not in sequence.advancing(team):
        raise Refusal(f"{team.player(player)} has no rank to take from this match.")
    return Prospect(team.player(player), team, tables, granted)


def roll_advancement(team: Team, *, player: UUID, table: str, roll: Roll, tables: Tables) -> list[TeamEntry]:
    taker = prospect(team, player=player, tables=tables)
    _no_choice_waiting(team)
    if reason := taker.closed(table):
        raise Refusal(reason)
    if not taker.has_free_pick(table):
        check_faces(roll, dice=1)
    face = 0 if taker.has_free_pick(table) else roll.faces[0]
    coached = table == COACHING and taker.chance.coaching_die_for_good
    rolled = AdvancementRolled(
        match=taker.chance.match,
        player=player,
        rank=taker.player.rank + 1,
        table=table,
        face=face,
        by_app=roll.by_app,
        dice_spent=int(coached),
        dice_value=share_of(int(coached), held=team.dice, value=team.dice_value),
    )
    outcome = taker.outcome(table, face)
    if outcome.is_choice:
        return [rolled]
    return [rolled, _advanced(taker, outcome.gains[0], table=table, face=face, chosen=False)]


def choose_advancement(team: Team, *, player: UUID, gain: str, tables: Tables) -> list[TeamEntry]:
    taker = prospect(team, player=player, tables=tables)
    choice = team.granted(Choice)
    if choice is None or choice.player != player:
        raise Refusal(f"Roll for {taker.player} before choosing.")
    gains = taker.outcome(choice.table, choice.face).gains
    for offered in gains:
        if offered.key == gain:
            return [_advanced(taker, offered, table=choice.table, face=choice.face, chosen=True)]
    raise Refusal(f"That roll lets {taker.player} choose {words.listed((g.name for g in gains), 'or')}.")


def pass_advancement(team: Team, *, player: UUID, tables: Tables) -> list[TeamEntry]:
    taker = prospect(team, player=player, tables=tables)
    _no_choice_waiting(team)
    if not taker.may_pass:
        raise Refusal(f"{taker.player} can afford a rank, so must take it.")
    return [AdvancementPassed(match=taker.chance.match, player=player)]


def buy_rank(team: Team, *, player: UUID, tables: Tables, settings: Settings) -> list[TeamEntry]:
    """For an exhibition. A roll costs what a rank adds to the player's value, and no XP."""
    turn_due(team)
    member, price = team.player(player), settings.rank_value
    if price > team.cash:
        raise Refusal(f"A roll costs {price}mc, and the team has {team.cash}mc.")
    # The same again after an undo, whoever it is bought for, so that the app's die cannot be shopped around.
    occasion = uuid5(NAMESPACE_OID, str(sum(len(each.advancements) for each in team.roster)))
    terms = replace(chance(occasion, (player,), settings), xp_per_rank=0)
    if not Prospect(member, team, tables, terms).role_tables():
        raise Refusal(f"No role’s table has anything left for {member}.")
    return [RankBought(player=player, price=price, chance=terms)]


def _no_choice_waiting(team: Team) -> None:
    if choice := team.granted(Choice):
        raise Refusal(
            f"Choose the advancement of {team.players[choice.player]} first. It is not rolled again."
        )


def _advanced(taker: Prospect, gain: Gain, *, table: str, face: int, chosen: bool) -> Advanced:
    return Advanced(
        match=taker.chance.match,
        player=taker.player.id,
        advancement=Advancement(rank=taker.player.rank + 1, gain=gain, table=table, face=face),
        chosen=chosen,
        xp=taker.cost,
        value=taker.chance.rank_value,
    )


def with_ranks(
    player: Player, *, rank: int, gains: Iterable[str], tables: Tables, settings: Settings
) -> Player:
    """For a player whose ranks were taken elsewhere. The dice are not known, and perhaps not the gains."""
    ranked = replace(player)
    prospect = Prospect(ranked, Team(), tables, chance(ranked.id, (), settings))
    for result in gains:
        gain, invalid = prospect.gain(result)
        if invalid:
            raise Refusal(f"This player cannot take {gain.name}: {invalid}.")
        take_rank(ranked, Advancement(rank=ranked.rank + 1, gain=gain, table="", face=0))
    return replace(ranked, rank=rank, value=ranked.value + (rank - 1) * settings.rank_value)
