"""The results of many leagues at once, for their coaches' ratings."""

from collections.abc import Sequence
from datetime import UTC, datetime, time

from django.db.models import F, Min

from league.core.game.played import Played
from league.core.models import Action, Competition
from league.season.models import FORFEIT, Match, Team
from rules.results import Verdict

FOR_HOME: dict[str, Verdict] = {"home": "won", "": "drawn", "away": "lost"}


def played(leagues: Sequence[Competition]) -> list[Played]:
    """Each league's in order, without friendlies, byes, forfeits, or a team that was struck out."""
    matches = (
        Match.objects.filter(
            competition__in=leagues, has_result=True, round__isnull=False, away__isnull=False
        )
        .exclude(ending=FORFEIT)
        .exclude(home__withdrawal=Team.Withdrawal.STRUCK)
        .exclude(away__withdrawal=Team.Withdrawal.STRUCK)
        # `result_place` is the league's version just before the result was recorded.
        .annotate(place=F("result_place") + 1)
    )
    actions = Action.objects.filter(competition__in=leagues, place__in=matches.values("place"))
    firsts = actions.order_by().values_list("competition", "place").annotate(Min("at"))
    recorded = {(league, place): at for league, place, at in firsts}
    latest, found = {each.pk: each.created_at for each in leagues}, []
    for match in matches.order_by("result_place", "round_number", "id").values(
        *("id", "competition", "place", "home", "away", "winner", "is_imported", "played_on"),
        "round__plays_on",
    ):
        league = match["competition"]
        at = latest[league] = recorded.get((league, match["place"]), latest[league])
        if match["is_imported"] and (day := match["played_on"] or match["round__plays_on"]):
            at = min(at, datetime.combine(day, time(12), UTC))
        found.append(
            Played(at, match["home"], match["away"], FOR_HOME[match["winner"]], "match", match["id"])
        )
    return found
