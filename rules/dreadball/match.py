"""What a match writes in each team's book: its kick-off, then its XP, deaths and grants."""

from collections.abc import Mapping
from uuid import UUID

from rules.dreadball import sequence
from rules.dreadball.entries import Feat, KickedOff, Played
from rules.dreadball.grants import Award, Chance, Death, Grant, Revenue, Turn
from rules.dreadball.report import FAR_STRIKE, LineUp, Member, Report, result_of
from rules.dreadball.result import league_points, outranked_dice
from rules.dreadball.settings import Settings
from rules.dreadball.team import Player, Team
from rules.refusal import Refusal
from rules.results import SIDES, Side, other


def line_up(team: Team, *, name: str) -> LineUp:
    members = tuple(Member(id=p.id, number=p.number, name=p.name, role=p.role) for p in team.roster)
    return LineUp(team=name, ranking=team.ranking, members=members)


def kick_off(team: Team, *, name: str, match: UUID) -> KickedOff:
    if step := sequence.due(team):
        raise Refusal(f"{name} must first finish their last match: {sequence.TO_DO[step].lower()}.")
    return KickedOff(match=match, ranking=team.ranking)


def play(
    team: Team,
    *,
    match: UUID,
    side: Side,
    report: Report,
    line_ups: Mapping[Side, LineUp],
    settings: Settings,
) -> Played:
    """`team` is as it stood at kick-off."""
    result = result_of(report, settings)
    roster = [team.players[member.id] for member in line_ups[side].members]
    feats = [feat for player in roster if (feat := _feat(player, report, settings)) != Feat(player=player.id)]
    dead = {feat.player for feat in feats if feat.killed}
    played = tuple(player.id for player in roster if player.id not in report.sat_out)

    grants: list[Grant] = []
    candidates = tuple(id for id in played if id not in dead)
    if result.winner and candidates and report.fans and report.fans[SIDES.index(side)] == max(report.fans):
        grants.append(Award(match=match, candidates=candidates, xp=settings.xp_award))
    grants.append(
        Chance(
            match=match,
            players=tuple(player.id for player in roster if player.id not in dead),
            xp_per_rank=settings.xp_per_rank,
            rank_value=settings.rank_value,
            best_stat=settings.best_stat,
        )
    )
    ours, theirs = line_ups[side].ranking, line_ups[other(side)].ranking
    revenue = Revenue(
        match=match,
        for_result=league_points(result, side, settings),
        for_ranking=outranked_dice(ranking=ours, opponent_ranking=theirs, settings=settings),
        outranked_by=max(0, theirs - ours),
    )
    if revenue.dice:
        grants.append(revenue)
    grants += [
        Death(match=match, player=player.id, cost=player.cost, sale_price=settings.sale_price)
        for player in roster
        if player.id in dead
    ]
    grants.append(turn_to_buy(match, settings))
    return Played(match=match, players=played, feats=tuple(feats), grants=tuple(grants))


def bye(*, match: UUID, settings: Settings) -> Played:
    """Revenue and a turn to buy, with no XP or advancement."""
    revenue = (
        [Revenue(match=match, for_result=settings.bye_revenue_dice)] if settings.bye_revenue_dice else []
    )
    return Played(match=match, players=(), feats=(), grants=(*revenue, turn_to_buy(match, settings)))


def turn_to_buy(match: UUID | None, settings: Settings) -> Turn:
    return Turn(match=match, cards=settings.cards_per_match, dice=settings.dice_per_match)


def _feat(player: Player, report: Report, settings: Settings) -> Feat:
    strikes = tuple(strike.points for strike in report.strikes if strike.player == player.id)
    caused = [injury for injury in report.injuries if injury.by == player.id]
    xp = (
        sum(points >= FAR_STRIKE for points in strikes) * settings.xp_strike
        + len(caused) * settings.xp_injury
    )
    killed = any(injury.killed and injury.victim == player.id for injury in report.injuries)
    kills = sum(injury.killed for injury in caused)
    return Feat(
        player=player.id,
        strikes=strikes,
        injuries=len(caused) - kills,
        kills=kills,
        xp=xp,
        killed=killed,
        xp_lost=player.xp + xp if killed else 0,
    )
