from collections.abc import Iterator

from league.core.models import Competition
from league.season.queries.awards import all_winners
from league.season.queries.season import Season
from league.sheets.files.writing import Cell
from league.sheets.sheet import Column, Sheet


class Awards(Sheet):
    name, holds = "awards", "The awards that an organiser has given and, once play has ended, the rest."
    columns = [Column(name) for name in ("award", "team", "player", "note", "worked_out_as")]

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        for each in all_winners(Season(competition)):
            if each.is_given or competition.has_ended:
                cells = (each.title, each.team.name, each.player, each.note, each.how)
                yield {column.name: cell for column, cell in zip(self.columns, cells, strict=True)}
