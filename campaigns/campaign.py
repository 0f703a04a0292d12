"""A campaign as it stands, read once for a page."""

from collections import defaultdict
from functools import cached_property
from uuid import UUID

from campaigns.disputes import open_disputes, upheld_in
from campaigns.models import Army, Battle, Unit
from league.core.charts import Chart, line_chart
from league.core.models import Appeal, Competition, Entrant
from league.core.prepared import Prepared, link
from rules.grunt.aftermath import MUSTER
from rules.grunt.settings import GENERAL, LEADER
from rules.grunt.table import Line, table
from rules.results import SIDES

_ARMIES = Prepared(lambda id: Army.objects.filter(competition=id, is_disbanded=False).select_related("coach"))
_BATTLES = Prepared(
    lambda id: Battle.objects.filter(competition=id).defer(
        "kept_forces", "kept_settings", "kept_report", "kept_log"
    )
)
_DISPUTES = Prepared(open_disputes)
_COMMAND = Prepared(
    lambda id: (
        Unit.objects.filter(army__competition=id, rank__in=(LEADER, GENERAL), fell_in=None, is_undone=False)
        .order_by()
        .values_list("army", "rank")
    )
)


class Campaign:
    def __init__(self, competition: Competition) -> None:
        self.competition = competition

    @cached_property
    def armies(self) -> dict[int, Army]:
        rows = _ARMIES(self.competition.pk)
        for army in rows:
            link(army, competition=self.competition)
        return {army.pk: army for army in rows}

    @cached_property
    def battles(self) -> list[Battle]:
        rows = _BATTLES(self.competition.pk)
        # A write may land between these queries, so a battle can name an army that was not read.
        battles = [each for each in rows if each.home_id in self.armies and each.away_id in self.armies]
        for battle in battles:
            link(
                battle,
                competition=self.competition,
                home=self.armies[battle.home_id],
                away=self.armies[battle.away_id],
            )
        return battles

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
    def disputes(self) -> list[Appeal]:
        return _DISPUTES(self.competition.pk)

    @cached_property
    def upheld(self) -> set[UUID | None]:
        return upheld_in(self.competition)

    @cached_property
    def leaderless(self) -> dict[int, bool]:
        """The mustered armies that have no Leader, and whether each has a General to promote."""
        ranks = set(map(tuple, _COMMAND.values(self.competition.pk)))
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
    def table(self) -> list[tuple[Army, Line]]:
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
