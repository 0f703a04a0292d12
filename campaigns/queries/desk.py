"""What a campaign puts on its organiser's list of things to do."""

from collections.abc import Container, Iterator
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns.models import Battle
from campaigns.queries.campaign import Campaign
from campaigns.queries.readiness import why_not_fight
from league.core.game.tasks import Button, Matter, Pile
from rules.grunt import aftermath


def desk(campaign: Campaign) -> Iterator[Matter]:
    leaderless = campaign.leaderless
    for battle in campaign.under_way:
        answer = battle.url("answer")
        if battle.is_set_up:
            buttons = [Button("Report it", battle.url("report")), Button("See it", battle.get_absolute_url())]
            pile = Pile.HALF_FINISHED if battle.has_begun else Pile.MISSING
            yield Matter(
                pile,
                str(battle),
                f"It {'has begun' if battle.has_begun else 'is set up'}, and has no report.",
                buttons,
            )
        elif battle.turn_id:
            yield _not_set_up(battle, campaign)
        else:
            buttons = [
                Button("Accept it", answer, {"do": "accept"}),
                Button("Call it off", answer, {"do": "call-off"}),
            ]
            told = [f"{battle.away} have not answered the challenge."]
            told += _without_leaders(battle, leaderless)
            yield Matter(Pile.MISSING, str(battle), " ".join(told), buttons)
    for battle in campaign.withdrawn:
        buttons = [
            Button("Report it again", battle.url("correct")),
            Button("Leave it out", battle.url("answer"), {"do": "call-off"}),
        ]
        yield Matter(Pile.MISSING, str(battle), "Its report was withdrawn.", buttons)
    for army in campaign.armies.values():
        if army.due == aftermath.MUSTER:
            yield Matter(
                Pile.MISSING, army.name, "They have no units yet.", [Button("Muster", army.url("muster"))]
            )
        elif army.due:
            yield Matter(
                Pile.HALF_FINISHED, army.name, f"{army.due}.", [Button("Carry on", army.url("aftermath"))]
            )


def _not_set_up(battle: Battle, campaign: Campaign) -> Matter:
    answer, day = battle.url("answer"), battle.turn.day if battle.turn else None
    reasons = [reason for army in battle.armies.values() if (reason := why_not_fight(army))]
    buttons = [] if reasons else [Button("Set it up", answer, {"do": "accept"})]
    told = [f"These neighbours have not set up their battle for {str(battle.turn).lower()}.", *reasons]
    told += _without_leaders(battle, campaign.leaderless)
    is_late = day and day < timezone.localdate(timezone=ZoneInfo(campaign.competition.time_zone))
    return Matter(
        Pile.OVERDUE if is_late else Pile.MISSING,
        str(battle),
        " ".join(told),
        [*buttons, Button("Drop it", answer, {"do": "call-off"})],
    )


def _without_leaders(battle: Battle, leaderless: Container[int]) -> list[str]:
    return [f"{army} have no Leader." for army in battle.armies.values() if army.pk in leaderless]
