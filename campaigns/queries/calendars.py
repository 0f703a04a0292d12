"""A campaign's calendar feeds. A challenge has no date, so they hold only turns."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from campaigns.models import Battle
from campaigns.models.battles import KEPT_COLUMNS
from campaigns.queries.campaign import Campaign
from campaigns.queries.news import path_of, tell_turn
from league.core.game.calendars import A_MATCH, Calendars, Event, uid
from league.core.models import Competition, Entrant


def of_campaign(competition: Competition) -> Iterator[Event]:
    for turn in Campaign(competition).turns:
        if turn.starts:
            id, title = uid(competition, f"turn-{turn.number}"), f"{turn} · {competition}"
            yield Event(competition, id, title, turn.starts, path_of(turn), list(tell_turn(turn)), A_MATCH)


def of_armies(armies: Sequence[Entrant]) -> Iterator[Event]:
    ids = [army.pk for army in armies]
    battles = (
        Battle.objects.filter(Q(home__in=ids) | Q(away__in=ids), turn__day__isnull=False)
        .exclude(status=Battle.Status.WITHDRAWN)
        .select_related("competition", "turn", "home", "away")
        .defer(*KEPT_COLUMNS)
    )
    for battle in battles:
        if (turn := battle.turn) and turn.starts:
            competition = battle.competition
            # Calling off a set-up makes a new battle of the same meeting.
            id = uid(competition, f"turn-{turn.number}/{min(battle.home.slug, battle.away.slug)}")
            details = [f"{turn} · {competition}", *([f"{battle.told}."] if battle.is_over else [])]
            yield Event(
                competition, id, str(battle), turn.starts, battle.get_absolute_url(), details, A_MATCH
            )


CALENDARS = Calendars(
    of_competition=of_campaign,
    of_entrants=of_armies,
    tab=("Kingdoms", "kingdoms"),
    covers="Each turn that has a date, with its neighbours and results.",
)
