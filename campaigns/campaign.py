"""A campaign as it stands, read once for a page."""

from functools import cached_property

from campaigns.models import Army, Battle
from league.core.charts import Chart, line_chart
from league.core.models import Competition, Entrant
from rules.grunt.table import Line, table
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
        rows = self.competition.battles.defer("kept_forces", "kept_settings", "kept_report", "kept_log")
        # A write may land between these queries, so a battle can name an army that was not read.
        battles = [each for each in rows if each.home_id in self.armies and each.away_id in self.armies]
        for battle in battles:
            battle.home, battle.away = self.armies[battle.home_id], self.armies[battle.away_id]
        return battles

    @cached_property
    def fought(self) -> list[Battle]:
        """In the order that they ended."""
        return sorted(
            (each for each in self.battles if each.is_over), key=lambda each: (each.fought_at, each.pk)
        )

    @property
    def under_way(self) -> list[Battle]:
        return [battle for battle in self.battles if not (battle.is_over or battle.is_withdrawn)]

    @property
    def withdrawn(self) -> list[Battle]:
        return [battle for battle in self.battles if battle.is_withdrawn and not battle.is_dismissed]

    def battles_of(self, army: Army) -> list[Battle]:
        return [each for each in (*self.fought, *self.under_way) if army.pk in (each.home_id, each.away_id)]

    @property
    def winner(self) -> Army | None:
        return self.armies.get(self.competition.champion_id or 0)

    @cached_property
    def table(self) -> list[tuple[Army, Line]]:
        lines = table(
            worths={id: army.worth for id, army in self.armies.items()},
            outcomes=(
                (each.armies[side].pk, each.verdict(side), each.ending)
                for each in self.fought
                for side in SIDES
            ),
            order=self.competition.settings["table_order"].split(","),
        )
        return [(self.armies[line.army], line) for line in lines]

    def chart(self, armies: list[Army]) -> Chart | None:
        """An army's worth after one battle, recruits and all, is what it takes into the next."""
        series: dict[Entrant, list[tuple[int, int]]] = {}
        for army in armies:
            its = [
                (n, each.worths[each.side_of(army)])
                for n, each in enumerate(self.fought)
                if army in each.armies.values()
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
