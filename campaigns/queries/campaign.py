"""A campaign as it stands, read once for a page."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Army, Battle, Turn, Unit
from campaigns.models.battles import KEPT_COLUMNS
from campaigns.queries.disputes import Disputes
from campaigns.queries.turns import Conquest, conquests, read_turns
from league.core.models import Competition, Entrant
from league.core.records.charts import Chart, line_chart
from rules.grunt.aftermath import MUSTER
from rules.grunt.settings import GENERAL, LEADER
from rules.grunt.table import ArmyRow, table
from rules.results import SIDES


class Campaign:
    def __init__(self, competition: Competition) -> None:
        self.competition = competition

    @cached_property
    def armies(self) -> dict[int, Army]:
        rows = Army.objects.filter(competition=self.competition, is_disbanded=False).select_related("coach")
        for army in rows:
            army.competition = self.competition
        return {army.pk: army for army in rows}

    @cached_property
    def battles(self) -> list[Battle]:
        rows = self.competition.battles.defer(*KEPT_COLUMNS)
        # A write may land between these queries, so a battle can name an army that was not read.
        battles = [each for each in rows if each.home_id in self.armies and each.away_id in self.armies]
        for battle in battles:
            battle.home, battle.away = self.armies[battle.home_id], self.armies[battle.away_id]
            if battle.turn_id in self._turn_rows:
                battle.turn = self._turn_rows[battle.turn_id]
        return battles

    @cached_property
    def _turn_rows(self) -> dict[int, Turn]:
        return {turn.pk: turn for turn in self.competition.turns.all()}

    @cached_property
    def fought(self) -> list[Battle]:
        """In the order that they ended."""
        return sorted(
            (each for each in self.battles if each.is_over), key=lambda each: (each.fought_at, each.pk)
        )

    @cached_property
    def under_way(self) -> list[Battle]:
        return [battle for battle in self.battles if not (battle.is_over or battle.is_withdrawn)]

    @property
    def withdrawn(self) -> list[Battle]:
        return [battle for battle in self.battles if battle.is_withdrawn and not battle.is_dismissed]

    @cached_property
    def turns(self) -> list[Turn]:
        """Earliest first, each with its `neighbours`, `resting` and `battles`."""
        return read_turns(self._turn_rows, self.armies, self.battles)

    @property
    def turn(self) -> Turn | None:
        """The latest."""
        return self.turns[-1] if self.turns else None

    @property
    def goes_by_turns(self) -> bool:
        return bool(self.competition.settings["battles_by"] != "challenges")

    @property
    def takes_challenges(self) -> bool:
        """Every campaign does until the kingdoms first shift."""
        return self.competition.settings["battles_by"] != "turns" or not self.turns

    @cached_property
    def conquests(self) -> dict[int, Conquest]:
        """By army, those who stand conquered now."""
        if self.goes_by_turns and self.turn:
            return self.conquests_in(self.turn)
        # With no shift to bring a new castle, an army has one by its next battle.
        last = {id: battle for battle in self.fought for id in (battle.home_id, battle.away_id)}
        lasting = {battle for id, battle in last.items() if battle.conquered == self.armies[id]}
        return conquests(self.fought, lasting=lasting)

    def conquests_in(self, turn: Turn) -> dict[int, Conquest]:
        """By army, those who were conquered as that turn ended."""
        later = {battle for each in self.turns if each.number > turn.number for battle in each.battles}
        return conquests(self.fought, lasting=set(turn.battles), later=later)

    @cached_property
    def disputes(self) -> Disputes:
        return Disputes(self.competition.pk)

    @cached_property
    def leaderless(self) -> dict[int, bool]:
        """The mustered armies that have no Leader, and whether each has a General to promote."""
        living = Unit.objects.filter(army__in=self.armies, fell_in=None, is_undone=False)
        ranks = set(living.filter(rank__in=(LEADER, GENERAL)).order_by().values_list("army", "rank"))
        return {
            id: (id, GENERAL) in ranks
            for id, army in self.armies.items()
            if army.due != MUSTER and (id, LEADER) not in ranks
        }

    def battles_of(self, army: Army) -> list[Battle]:
        return self._by_army[army.pk]

    @cached_property
    def _by_army(self) -> dict[int, list[Battle]]:
        theirs = defaultdict(list)
        for battle in (*self.fought, *self.under_way):
            theirs[battle.home_id].append(battle)
            theirs[battle.away_id].append(battle)
        return theirs

    @property
    def winner(self) -> Army | None:
        return self.armies.get(self.competition.champion_id or 0)

    @cached_property
    def table(self) -> list[tuple[Army, ArmyRow]]:
        lines = table(
            worths={id: army.worth for id, army in self.armies.items()},
            outcomes=(
                (army, each.verdict(side), each.ending)
                for each in self.fought
                for side, army in zip(SIDES, (each.home_id, each.away_id), strict=True)
            ),
            order=self.competition.settings["table_order"].split(","),
        )
        return [(self.armies[line.army], line) for line in lines]

    def chart(self, armies: list[Army]) -> Chart | None:
        """An army's worth after one battle, recruits and all, is what it takes into the next."""
        series: dict[Entrant, list[tuple[int, int]]] = {}
        places = {battle.pk: n for n, battle in enumerate(self.fought)}
        for army in armies:
            its = [
                (places[each.pk], each.worths[each.side_of(army)])
                for each in self.battles_of(army)
                if each.is_over
            ]
            afters = [*(worth for _, worth in its[1:]), army.worth]
            points = [
                point
                for (n, before), after in zip(its, afters, strict=False)
                for point in ((n, before), (n + 1, after))
            ]
            if army.worth or points:
                series[army] = [
                    (0, its[0][1] if its else army.worth),
                    *points,
                    (len(self.fought), army.worth),
                ]
        return line_chart(series) if series and self.fought else None
