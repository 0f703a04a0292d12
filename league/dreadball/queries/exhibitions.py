"""The two sides of a one-off match, and what each has spent."""

from collections.abc import Mapping
from typing import Any

from league.core.journal.books import live_entries
from league.core.journal.steps import steps_after
from league.core.journal.write import Caller
from league.core.one_offs.part import Contest
from league.dreadball.models import Ability
from league.dreadball.queries import seeds
from league.dreadball.queries.content import abilities_of, settings_of, team_type_of
from league.dreadball.queries.market import Market
from league.dreadball.queries.player_cards import abilities_on, abilities_on_all, cards_with
from league.dreadball.queries.team_state import read_teams
from league.season.models import Team
from rules.dreadball import roster
from rules.dreadball.entries import PlayerBought
from rules.dreadball.team import Team as TeamNow


def sides_of(caller: Caller, contest: Contest) -> dict[str, Any]:
    competition = caller.competition
    market = Market.latest(competition)
    teams = Team.objects.select_related("roster__team_type").in_bulk([contest.home.pk, contest.away.pk])
    is_spending = market is not None and not (contest.has_begun or contest.result)
    states, abilities = (
        read_teams(list(teams.values())),
        {each.key: each for each in abilities_of(competition)},
    )
    return {
        "sides": [
            _side(caller, market, teams[each.pk], states[each.pk], abilities)
            for each in (contest.home, contest.away)
        ],
        "is_spending": is_spending,
        "is_auction_open": is_spending and market and market.open_lots,
    }


def _side(
    caller: Caller, market: Market | None, team: Team, now: TeamNow, abilities: Mapping[str, Ability]
) -> dict[str, Any]:
    competition = team.competition = caller.competition
    seed = seeds.team_types().get(team.type_name)
    shown = cards_with(abilities, settings_of(competition), now.roster)
    side = {
        "entrant": team,
        "now": now,
        "cards": shown,
        "abilities": abilities_on(shown),
        "shared_abilities": abilities_on_all(shown),
        "may_act": caller.may_act_for(team),
        "is_doubtful": seed and seed.doubtful,
    }
    if market is None:
        return side
    positions = team_type_of(team.roster.team_type).positions if competition.exhibition.extra_players else ()
    return side | {
        "hires": [(hire, [abilities[key] for key in hire.abilities]) for hire in market.mvps(team.pk)],
        "offers": [(each, roster.player_offer(now, each, settings_of(competition))) for each in positions],
        "on_ranks": sum(player.value - player.cost for player in now.roster),
        "on_mvps": sum(lot.price for lot in market.lots if lot.buyer_id == team.pk),
        "on_players": sum(entry.data["price"] for entry in live_entries(team).filter(kind=PlayerBought.kind)),
        "latest": steps_after(team, None).last(),
    }
