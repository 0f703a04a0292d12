"""The battle that each of someone's armies fights next."""

from zoneinfo import ZoneInfo

from campaigns.models import Battle
from campaigns.queries.campaign import Campaign
from campaigns.queries.tasks import tasks
from league.core.game.agenda import Agenda, Fixture
from league.core.journal.write import Caller


def agenda(caller: Caller, campaign: Campaign) -> Agenda:
    if campaign.winner:
        return Agenda()
    # One that is set up comes before any that waits.
    ahead = sorted(campaign.under_way, key=lambda battle: battle.is_waiting)
    mine = [army for army in campaign.armies.values() if caller.coaches(army) and not army.is_out]
    battles = [next((each for each in ahead if army in each.armies.values()), None) for army in mine]
    fixtures = [_fixture(battle, campaign) for battle in dict.fromkeys(battles) if battle]
    return Agenda(tasks(caller, campaign), fixtures)


def _fixture(battle: Battle, campaign: Campaign) -> Fixture:
    url, turn = battle.get_absolute_url(), battle.turn
    if turn is None:
        return Fixture(url, battle.home_id, battle.away_id, "Challenge")
    time = turn.starts_at and turn.starts_at.astimezone(ZoneInfo(campaign.competition.time_zone))
    return Fixture(url, battle.home_id, battle.away_id, str(turn), time or turn.day)
