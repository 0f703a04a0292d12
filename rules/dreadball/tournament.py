"""A tournament roster: a starter team, and what one budget adds to it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from uuid import UUID

from rules import words
from rules.dreadball.advancement import Outcome, Prospect
from rules.dreadball.book import take_rank
from rules.dreadball.content import Position, Staff, Tables, TeamType, count_of
from rules.dreadball.entries import Opened
from rules.dreadball.grants import BoughtRoll
from rules.dreadball.match import chance
from rules.dreadball.roster import recruit
from rules.dreadball.settings import Settings
from rules.dreadball.team import RELEASED, Advancement, Gain, Player, StaffMember, Team
from rules.refusal import Refusal


@dataclass(frozen=True)
class Pick:
    """One player. `rolls` counts the advancement rolls bought for them, whether rolled yet or not."""

    position: str
    name: str = ""
    rolls: int = 0


@dataclass(frozen=True, kw_only=True)
class Build:
    """Every player, starters too, and the cards, dice and staff that are bought on top of the type's own."""

    players: tuple[Pick, ...] = ()
    cards: int = 0
    dice: int = 0
    staff: tuple[str, ...] = ()

    def held(self, position: Position) -> int:
        return sum(each.position == position.key for each in self.players)

    @property
    def rolls(self) -> int:
        return sum(each.rolls for each in self.players)


@dataclass(frozen=True, kw_only=True)
class Shop:
    """What a team of one type may buy, and with how much."""

    team_type: TeamType
    budget: int
    most_cards: int
    most_dice: int
    staff: Mapping[str, Staff]
    sells_rolls: bool
    settings: Settings

    @property
    def positions(self) -> list[Position]:
        return [each for each in self.team_type.positions if not each.is_retired]

    @property
    def starters(self) -> Build:
        return Build(
            players=tuple(Pick(each.key) for each in self.positions for _ in range(each.starts_with))
        )

    def room_for(self, staff: Staff) -> int:
        return max(0, staff.limit - sum(each.key == staff.key for each in self.team_type.staff))

    def bill(self, build: Build) -> list[tuple[str, int]]:
        """Each purchase in words, with its cost."""
        lines = [
            (build.dice, "coaching die", "coaching dice", self.settings.die_price),
            (build.cards, "card", "", self.settings.card_price),
            *((build.staff.count(key), each.name, "", each.cost) for key, each in self.staff.items()),
            (build.rolls, "advancement roll", "", self.settings.rank_value),
        ]
        players = ((build.held(each) - each.starts_with, each) for each in self.positions)
        return [
            *((count_of(many, each.name), many * each.cost) for many, each in players if many > 0),
            *((words.count(many, one, more), many * price) for many, one, more, price in lines if many > 0),
        ]

    def spent(self, build: Build) -> int:
        return sum(cost for _, cost in self.bill(build))

    def mistakes(self, build: Build) -> list[str]:
        return [*self._over_budget(build), *self._among_players(build), *self._among_the_rest(build)]

    def _over_budget(self, build: Build) -> Iterator[str]:
        if (spent := self.spent(build)) > self.budget:
            bought = words.listed(f"{what} ({cost}mc)" for what, cost in self.bill(build))
            over = f"{spent - self.budget}mc over the budget of {self.budget}mc"
            yield f"It spends {spent}mc, which is {over}: {bought}."

    def _among_players(self, build: Build) -> Iterator[str]:
        name = self.team_type.name
        if not self.starters.players:
            yield f"{name} have no starter roster yet. An organiser must give them one."
        for each in self.positions:
            if (held := build.held(each)) > each.limit:
                yield f"It has {count_of(held, each.name)}, and the limit is {each.limit}."
            elif held < each.starts_with:
                yield f"It has {count_of(held, each.name)}, and {name} start with {each.starts_with}."
        if {each.position for each in build.players} - {each.key for each in self.positions}:
            yield f"It has a player in a position that {name} do not have."
        if len(build.players) > (most := self.settings.max_players):
            yield f"It has {len(build.players)} players, and a roster holds {most} at most."

    def _among_the_rest(self, build: Build) -> Iterator[str]:
        for bought, most, things in (
            (build.dice, self.most_dice, ("coaching die", "coaching dice")),
            (build.cards, self.most_cards, ("card", "cards")),
        ):
            if bought > most:
                yield f"It buys {words.count(bought, *things)}, and the most is {most}."
            elif bought < 0:
                yield f"It has fewer {things[1]} than {self.team_type.name} start with."
        for key, bought in Counter(build.staff).items():
            if key not in self.staff:
                yield "It buys staff who are not for sale here."
            elif bought > self.room_for(self.staff[key]):
                yield f"The limit for {self.staff[key].name} is {self.staff[key].limit}."
        if build.rolls and not self.sells_rolls:
            yield "It buys advancement rolls, which this event does not allow."
        if any(each.rolls < 0 for each in build.players):
            yield "A player cannot have fewer than 0 advancement rolls."

    def require_sound(self, build: Build) -> None:
        if mistakes := self.mistakes(build):
            raise Refusal(f"That roster cannot be played. {' '.join(mistakes)}")

    def build_of(self, team: Team) -> Build:
        own = Counter(each.key for each in self.team_type.staff)
        return Build(
            players=tuple(
                Pick(
                    each.position,
                    "" if each.name == each.plays_as else each.name,
                    each.rank - 1 + sum(roll.player == each.id for roll in team.all_granted(BoughtRoll)),
                )
                for each in team.roster
            ),
            cards=team.cards - self.team_type.cards,
            dice=team.dice - self.team_type.dice,
            staff=tuple((Counter(each.key for each in team.staff) - own).elements()),
        )

    def team_from(
        self, build: Build, *, was: Team, is_same_type: bool, keeps_former: bool, new_id: Callable[[], UUID]
    ) -> Team:
        """A player who can stay keeps their shirt and id, and also their rolls if the type is the same."""
        self.require_sound(build)
        positions = {each.key: each for each in self.positions}
        stays = _who_stays(build, positions, was.roster)
        taken = {each.number for each in stays.values()}
        free = (number for number in count(1) if number not in taken)
        team = Team(
            cards=self.team_type.cards + build.cards,
            dice=self.team_type.dice + build.dice,
            staff=[
                StaffMember(key=each.key, name=each.name, value=each.cost)
                for each in (*self.team_type.staff, *(self.staff[key] for key in build.staff))
            ],
        )
        team.cards_value = team.cards * self.settings.card_price
        team.dice_value = team.dice * self.settings.die_price
        for n, pick in enumerate(build.players):
            old = stays.get(n)
            player = recruit(
                positions[pick.position],
                id=old.id if old else new_id(),
                number=old.number if old else next(free),
                name=pick.name,
            )
            team.players[player.id] = player
            if old and is_same_type and old.position == player.position:
                for advancement in old.advancements[: pick.rolls]:
                    _advance(player, advancement, self.settings)
            team.grants += [BoughtRoll(player=player.id)] * (pick.rolls - len(player.advancements))
        for each in was.players.values():
            if each.id not in team.players and (keeps_former or each.status == RELEASED):
                team.players[each.id] = replace(each, status=RELEASED)
        return team


def _who_stays(build: Build, positions: Mapping[str, Position], roster: list[Player]) -> dict[int, Player]:
    """By the place of each pick. A name tells first, then the position, and failing that the role."""
    stays: dict[int, Player] = {}
    left = list(roster)
    for is_the_same in (
        lambda pick, old: (pick.name, pick.position) == (old.name, old.position),
        lambda pick, old: pick.position == old.position,
        lambda pick, old: True,
    ):
        for n, pick in enumerate(build.players):
            role = positions[pick.position].role
            old = next((each for each in left if each.role == role and is_the_same(pick, each)), None)
            if old and n not in stays:
                stays[n] = old
                left.remove(old)
    return stays


def opening(team: Team) -> Opened:
    """It takes the place of whatever the book held before."""
    return Opened(
        players=tuple(team.players.values()),
        staff=tuple(team.staff),
        grants=tuple(team.grants),
        cash=0,
        cards=team.cards,
        cards_value=team.cards_value,
        dice=team.dice,
        dice_value=team.dice_value,
    )


@dataclass(frozen=True)
class NextRoll:
    """The first that is bought and not yet taken. It is on the player's own table until that is used up."""

    team: Team
    player: Player
    prospect: Prospect

    @property
    def number(self) -> int:
        """Among the team's rolls, which is what the app's die is kept by."""
        return sum(len(each.advancements) for each in self.team.roster)

    @property
    def table(self) -> str:
        return next(iter(self.prospect.role_tables()), "")

    def outcome(self, face: int) -> Outcome:
        return self.prospect.outcome(self.table, face)

    def take(self, face: int, gain: Gain | None, settings: Settings) -> None:
        """With no gain, no table had anything left for the player."""
        self.team.grants.remove(BoughtRoll(player=self.player.id))
        if gain:
            advancement = Advancement(rank=self.player.rank + 1, gain=gain, table=self.table, face=face)
            _advance(self.player, advancement, settings)


def next_roll(team: Team, *, tables: Tables, settings: Settings) -> NextRoll | None:
    if (bought := team.granted(BoughtRoll)) is None:
        return None
    player = team.player(bought.player)
    return NextRoll(team, player, Prospect(player, team, tables, chance(player.id, (), settings)))


def _advance(player: Player, advancement: Advancement, settings: Settings) -> None:
    take_rank(player, advancement)
    player.value += settings.rank_value
