"""What a league's News page has besides the organisers' own: the recaps and the write-ups."""

from collections.abc import Iterator

from league.core.game.news import Piece
from league.core.models import Competition
from league.season.queries.lean_season import LeanSeason
from league.season.queries.recap import recaps_of


def pieces(league: Competition, most: int) -> Iterator[Piece]:
    """Only the newest recap is told in full, since each costs two tables."""
    season = LeanSeason(league)
    recaps = recaps_of(season)[::-1][:most]
    write_ups = list(league.write_ups.select_related("team").order_by("-place")[:most])
    season.include(rounds=(each.round for each in recaps), subjects=(each.subject for each in write_ups))
    for n, recap in enumerate(recaps):
        yield Piece(recap.place, f"season/recap/{'in_brief' if n else 'in_the_news'}.html", recap)
    matches = {match.uuid: match for match in season.at_hand}
    for write_up in write_ups:
        write_up.team = season.teams.get(write_up.team_id, write_up.team)
        item = write_up, matches.get(write_up.subject)
        yield Piece(write_up.place, "season/write_ups/in_the_news.html", item)
