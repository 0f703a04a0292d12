"""People who press any button at any time, with good dice and bad."""

from league.core.corrections import past_steps
from league.dreadball.actions import adjust, bids, free_agents, hires, lots, matches, post_match, roster
from league.dreadball.demo import made_up_report
from league.dreadball.queries.matches import facts_of
from league.season.actions import (
    attendance,
    friendlies,
    pairings,
    result_corrections,
    rounds,
    scoresheets,
    steps,
)
from league.season.queries.draft import draft_of
from league.season.queries.season import Season
from rules.dreadball import sequence
from rules.dreadball.content import STATS, TABLES
from rules.dreadball.entries import Shirt
from rules.dreadball.grants import Death
from tests.dreadball.reporting import reporting


def next_move(club, rng):
    """Who presses what, with which arguments. Most moves are apt, so that the season gets on."""
    season = Season(club.by().competition)
    team = rng.choice(list(season.teams.values()))
    who = rng.choices([team.slug, "organiser", rng.choice(list(season.teams.values())).slug], [6, 3, 1])[0]
    luck = rng.random()
    if luck < 0.1 and (taken := team.actions.filter(is_step=True, is_live=True).last()):
        return who, steps.undo_step, {"team": team, "step": taken}
    if 0.1 <= luck < 0.125 and (played := steps.latest_match(team)):
        if played.is_walkover or rng.random() < 0.3:
            return "organiser", result_corrections.withdraw_result, {"match": played, "seen": played.version}
        return who, *_report(played, rng)
    if 0.125 <= luck < 0.135:
        rival = rng.choice(list(season.teams.values()))
        return who, friendlies.start_friendly, {"home": team, "away": rival}
    if 0.135 <= luck < 0.16:
        return "organiser", *_adjustment(club, team, rng)
    market = club.market()
    if market and rng.random() < 0.6 and (market.is_bidding(team) or market.has_free_agents_waiting(team)):
        return _hiring(market, team, rng)
    if luck < 0.3:
        return who, *_shopping(club, team, rng)
    if team.due:
        return who, *_step(club, team, rng)
    if luck < 0.45 and (
        friendly := next((each for each in season.matches if each.is_friendly and not each.is_finished), None)
    ):
        return friendly.home.slug, *_report(friendly, rng)
    if not season.round or not (season.round.is_pairing or season.unfinished_matches) or luck > 0.99:
        return (
            "organiser",
            rounds.open_round,
            {"number": len(season.rounds) + 1, "despite_unfinished": luck > 0.9},
        )
    if season.round.is_pairing:
        if picker := draft_of(season, season.round).picker:
            return (
                picker.slug,
                pairings.pick_opponent,
                {"round": season.round, "team": picker, "opponent": team},
            )
        return "organiser", rounds.publish_round, {"round": season.round}
    match = rng.choice(season.unfinished_matches)
    if not match.has_result and rng.random() < 0.15:
        by = rng.sample(list(match.teams.values()), rng.choice([1, 1, 2]))
        return "organiser", attendance.forfeit, {"match": match, "by": by, "seen": match.version}
    if match.is_walkover:
        return match.engaged[0].slug, matches.collect_bye, {"match": match}
    if luck < 0.7 and (
        hiring := [*market.still_bidding(match), *market.with_free_agents(match)]
        if match.round == market.round
        else []
    ):
        return _hiring(market, rng.choice(hiring), rng)
    if luck > 0.8:
        act = scoresheets.abandon_scoresheet if match.is_under_way else scoresheets.start_scoresheet
        return match.home.slug, act, {"match": match}
    return match.home.slug, *_report(match, rng)


def _report(match, rng):
    report = made_up_report(facts_of(match), rng)
    return reporting(match, report, with_details=rng.random() < 0.85, take_back=True)


def _hiring(market, team, rng):
    theirs = {"match": market.purses[team.pk].match, "team": team}
    if market.has_free_agents_waiting(team):
        moves = [
            (free_agents.roll_free_agent, theirs),
            (free_agents.decide_on_free_agent, theirs | {"take": rng.random() < 0.8}),
        ]
        return team.slug, *rng.choice([*moves, *moves, (free_agents.undo_free_agent, theirs)])
    lot = rng.choice(market.lots)
    amount = market.least_bid(team.pk, lot) + rng.randint(-1, 3)
    maximums = {"team": team, "round_number": market.round.number, "maximums": {lot.mvp: amount + 3}}
    return rng.choices(
        [
            (team.slug, bids.place_bid, {"lot": lot, "team": team, "amount": amount}),
            (team.slug, bids.leave_maximums, maximums),
            (team.slug, hires.waive_hires, {"match": theirs["match"], "agree": rng.random() < 0.7}),
            ("organiser", lots.close_lot, {"lot": lot, "buyer": team, "price": amount}),
            ("organiser", lots.close_lot if lot.is_open else lots.reopen_lot, {"lot": lot}),
            ("organiser", lots.settle_auction, {"round": market.round}),
        ],
        [4, 2, 1, 2, 3, 2],
    )[0]


def _adjustment(club, team, rng):
    player, made = rng.choice(list(club.now(team.slug).players)), adjust.adjustments_of(team).last()
    if made and rng.random() < 0.3:
        return past_steps.withdraw_step, {"step": made}
    act, arguments = rng.choice(
        [
            (adjust.adjust_holdings, {"cash": rng.randint(-15, 15), "dice": rng.randint(-1, 1)}),
            (adjust.adjust_xp, {"player": player, "change": rng.randint(-2, 3)}),
            (adjust.add_player, {"position": "guard"}),
            (adjust.remove_player, {"player": player}),
            (adjust.restore_player, {"player": player}),
        ]
    )
    return act, {"team": team, "reason": "At random", **arguments}


def _step(club, team, rng):
    now = club.now(team.slug)
    face = rng.choice([None, None, 1, 2, 3, 4, 5, 6, 7])
    match sequence.due(now):
        case sequence.AWARD:
            return post_match.name_man_of_the_match, {
                "team": team,
                "player": face and rng.choice(now.roster).id,
            }
        case sequence.ADVANCE:
            player = rng.choice(sequence.advancing(now))
            who = {"team": team, "player": player.id}
            gain = rng.choice([*STATS, *club.league.abilities.values_list("key", flat=True)])
            return rng.choice(
                [
                    (post_match.roll_advancement, who | {"table": player.role, "face": face}),
                    (post_match.roll_advancement, who | {"table": rng.choice(TABLES), "face": face}),
                    (post_match.choose_advancement, who | {"gain": gain}),
                    (steps.roll_for_teams, {"teams": [team]}),
                ]
            )
        case sequence.REVENUE:
            return post_match.bank_revenue, {"team": team, "total": face and face * 2}
    who = {"team": team, "player": rng.choice(now.all_granted(Death)).player}
    return rng.choice(
        [
            (post_match.roll_revival, who | {"face": face}),
            (post_match.revive_player, who),
            (post_match.sell_player, who),
        ]
    )


def _shopping(club, team, rng):
    moves = [(roster.buy_card, {}), (roster.buy_die, {})]
    its_own = club.league.positions.filter(team_type__rosters=team.pk).values_list("key", flat=True)
    moves += [
        (roster.buy_player, {"position": key}) for key in sorted({"guard", "jack", "striker", *its_own})
    ]
    moves += [(roster.buy_staff, {"staff": each.key}) for each in club.league.staff.filter(is_retired=False)]
    if players := club.now(team.slug).roster:
        player = rng.choice(players).id
        shirt = Shirt(player=player, number=rng.randint(1, 14), name="Renamed")
        moves += [(roster.release_player, {"player": player}), (roster.rename_players, {"shirts": [shirt]})]
    act, arguments = rng.choice(moves)
    return act, {"team": team, **arguments}
