"""What a campaign's commanders can ask to be e-mailed about."""

from collections.abc import Collection, Iterator
from functools import partial
from uuid import UUID

from campaigns.models import Battle
from campaigns.models.battles import KEPT_COLUMNS
from campaigns.queries.disputes import Disputes
from league.core.game.news import Alert
from league.core.models import Competition, Topic


def of_battles(campaign: Competition, subjects: Collection[UUID]) -> Iterator[Alert]:
    battles = campaign.battles.filter(uuid__in=subjects).select_related("home", "away")
    for battle in battles.defer(*KEPT_COLUMNS):
        alert = partial(Alert, path=battle.get_absolute_url(), subject=battle.uuid)
        if battle.is_waiting and not (battle.turn_id or battle.armies_out):
            yield alert(
                topic=Topic.CHALLENGE,
                entrant=battle.away,
                key=f"challenge-{battle.pk}",
                title=f"{battle.home} challenge {battle.away}",
                detail=f"They are worth {battle.home.worth}, to your {battle.away.worth}.",
            )
        unsure = [army for army in battle.armies.values() if battle.is_over and not battle.agrees(army)]
        for army in unsure if unsure and _is_undisputed(battle) else ():
            yield alert(
                topic=Topic.REPORT,
                entrant=army,
                key=f"report-{battle.pk}-{army.pk}-{battle.version}",
                title="Check the report",
                detail=f"{battle.told}. Confirm it, or dispute it.",
            )


def _is_undisputed(battle: Battle) -> bool:
    disputes = Disputes(battle.competition_id)
    return not (disputes.open(battle.uuid) or disputes.is_upheld(battle.uuid))
