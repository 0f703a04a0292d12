"""What a league's News page has besides the organisers' own: the recaps and the write-ups."""

from collections.abc import Iterator

from league.core.game.news import Piece
from league.season.queries.recap import recaps_of
from league.season.queries.season import Season


def pieces(season: Season, most: int) -> Iterator[Piece]:
    """Only the newest recap is told in full, since each costs two tables."""
    for n, recap in enumerate(recaps_of(season)[::-1][:most]):
        yield Piece(recap.place, f"season/recap/{'in_brief' if n else 'in_the_news'}.html", recap)
    matches = {match.uuid: match for match in season.matches}
    for write_up in season.league.write_ups.select_related("team").order_by("-place")[:most]:
        write_up.team = season.teams.get(write_up.team_id, write_up.team)
        item = write_up, matches.get(write_up.subject)
        yield Piece(write_up.place, "season/write_ups/in_the_news.html", item)
