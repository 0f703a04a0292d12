"""A coach across seasons, and everyone's ratings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.core.competitions.readable import readable_by
from league.core.game.interface import GAMES, Game
from league.core.models import COLOURS, Competition, Entrant, User
from league.core.records.coaches import Careers
from league.core.web.access import for_anyone, user_of
from league.core.web.responses import page
from rules import elo

LATEST = 10


def _careers(competitions: Sequence[Competition]) -> Iterator[tuple[Game, Careers]]:
    for key, group in groupby(sorted(competitions, key=attrgetter("game")), attrgetter("game")):
        its = list(group)
        yield GAMES[key], Careers(its, GAMES[key].format.played(its))


@for_anyone
def ratings(request: HttpRequest) -> HttpResponse:
    counted = list(readable_by(user_of(request)).filter(is_demo=False))
    ladders = [(game, ladder) for game, careers in _careers(counted) if (ladder := careers.ladder)]
    return page(request, "core/ratings.html", ladders=ladders, elo=elo)


@for_anyone
def coach(request: HttpRequest, id: int) -> HttpResponse:
    reader, who = user_of(request), get_object_or_404(User, pk=id, is_active=True)
    theirs = Entrant.objects.filter(Q(coach=who) | Q(spells__coach=who), competition__in=readable_by(reader))
    counted = list(readable_by(reader).filter(game__in=theirs.values("competition__game")))
    games = [its for game, careers in _careers(counted) if (its := _in_one_game(game, careers, who))]
    # Otherwise counting through the addresses would give the name of every account.
    if not games and who != reader:
        raise Http404
    stints = [stint for its in games for stint in its["stints"]]
    newest = max((each.entrant for each in stints), key=attrgetter("pk"), default=None)
    return page(
        request,
        "core/coach.html",
        coach=who,
        # Their own initials, in the colour of their newest team.
        face=Entrant(name=str(who), colour=newest.colour if newest else COLOURS[0]),
        honours=sum(len(each.honours) for each in stints),
        games=games,
        elo=elo,
    )


def _in_one_game(game: Game, careers: Careers, who: User) -> dict[str, Any]:
    if not (stints := careers.stints_of(who)):
        return {}
    finished = [each for each in stints if careers.finisher(each.entrant) == who]
    honours = game.format.honours([each.entrant for each in finished])
    for each in finished:
        each.honours = honours.get(each.entrant.pk, [])
    ladder, lines = careers.ladder, careers.lines_of(who)
    return {
        "game": game,
        "stints": stints,
        "honoured": [each for each in stints if each.honours],
        "verdicts": sum((each.verdicts for each in stints), Counter[str]()),
        "rating": careers.ratings.get(who),
        "position": next((each.position for each in ladder if each.coach == who), None),
        "rated": len(ladder),
        "lines": lines[:LATEST],
        "earlier": len(lines[LATEST:]),
    }
