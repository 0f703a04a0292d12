"""What a match writes in each team's book: its kick-off, then its XP, deaths and grants."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from rules.dreadball import sequence
from rules.dreadball.content import may_be_a_striker
from rules.dreadball.entries import Feat, KickedOff, Played
from rules.dreadball.grants import Award, Chance, Death, Grant, Guest, Revenue, Turn
from rules.dreadball.hires import Hire
from rules.dreadball.report import FAR_STRIKE, LineUp, Member, Report, result_of
from rules.dreadball.result import league_points, outranked_dice
from rules.dreadball.settings import Settings
from rules.dreadball.team import ON_ROSTER, Team
from rules.refusal import Refusal
from rules.results import SIDES, Side, other


def line_up(
    team: Team, *, name: str, hires: Sequence[Hire] = (), bonus_left: int = 0, former: Collection[UUID] = ()
) -> LineUp:
    """Any of `former` who have left the roster are in it too."""
    players = [
        *team.roster,
        *(p for p in team.players.values() if p.id in former and p.status not in ON_ROSTER),
    ]
    members = [
        Member(
            id=p.id,
            number=p.number,
            name=p.name,
            role=p.role,
            cost=p.cost,
            position_name=p.position_name,
            is_prima_donna=may_be_a_striker(p.role, p.abilities),
        )
        for p in players
    ]
    members += [
        Member(
            id=h.id,
            number=0,
            name=h.name,
            role=h.role,
            hired=h.kind,
            is_prima_donna=may_be_a_striker(h.role, h.abilities),
        )
        for h in hires
        if h.plays
    ]
    return LineUp(
        team=name, ranking=team.ranking, members=tuple(members), bonus_left=bonus_left, dice=team.dice
    )


def kick_off(team: Team, *, name: str, match: UUID) -> KickedOff:
    if step := sequence.due(team):
        raise Refusal(f"{name} must first finish their last match: {sequence.TO_DO[step].lower()}.")
    return KickedOff(match=match, ranking=team.ranking)


def play(
    *,
    match: UUID,
    side: Side,
    report: Report,
    line_ups: Mapping[Side, LineUp],
    settings: Settings,
    is_friendly: bool = False,
    is_play_off: bool = False,
) -> Played:
    result, ours, theirs = result_of(report, settings), line_ups[side], line_ups[other(side)]
    roster = [member for member in ours.members if not member.hired]
    feats = [did for player in roster if (did := feat(player, report, settings)) != Feat(player=player.id)]
    dead = {injury.victim for injury in report.injuries if injury.killed}
    played = tuple(player.id for player in roster if player.id not in report.sat_out)

    grants: list[Grant] = []
    candidates = tuple(id for id in played if id not in dead)
    if result.winner and candidates and report.fans and report.fans[SIDES.index(side)] == max(report.fans):
        hires = tuple(
            Guest(id=each.id, name=each.name)
            for each in ours.members
            if each.hired and not settings.award_roster_only and each.id not in {*dead, *report.sat_out}
        )
        grants.append(Award(match=match, candidates=candidates, hires=hires, xp=settings.xp_award))
    alive = tuple(player.id for player in roster if player.id not in dead)
    grants.append(chance(match, alive if settings.bench_advances else candidates, settings))

    points = league_points(result, side, settings)
    behind = outranked_dice(
        ranking=ours.ranking, opponent_ranking=theirs.ranking, settings=settings, is_friendly=is_friendly
    )
    is_unpaid = (is_friendly and not settings.friendly_revenue) or (
        is_play_off and not settings.play_off_revenue
    )
    revenue = Revenue(
        match=match,
        for_result=0 if is_unpaid else points,
        for_ranking=behind,
        outranked_by=max(0, theirs.ranking - ours.ranking),
    )
    if revenue.dice:
        grants.append(revenue)
    grants += [
        Death(
            match=match,
            player=player.id,
            cost=player.cost,
            sale_price=settings.sale_price,
            roll_binds=not settings.see_revival_die,
            in_shirt_order=not settings.dead_in_any_order,
        )
        for player in roster
        if player.id in dead
    ]
    grants.append(turn_to_buy(match, settings))
    kept = ours.bonus_left if settings.keep_bonus else 0
    return Played(match=match, players=played, feats=tuple(feats), grants=tuple(grants), bonus_kept=kept)


def bye(*, match: UUID, settings: Settings) -> Played:
    """Revenue and a turn to buy, with no XP or advancement."""
    grants: list[Grant] = []
    if settings.bye_revenue_dice:
        grants.append(Revenue(match=match, for_result=settings.bye_revenue_dice))
    if settings.bye_turn_to_buy:
        grants.append(turn_to_buy(match, settings))
    return Played(match=match, players=(), feats=(), grants=tuple(grants))


def chance(match: UUID, players: tuple[UUID, ...], settings: Settings) -> Chance:
    return Chance(
        match=match,
        players=players,
        xp_per_rank=settings.xp_per_rank,
        rank_value=settings.rank_value,
        best_stat=settings.best_stat,
        must_advance=settings.must_advance,
        coaching_die_for_good=settings.coaching_die_for_good,
        roll_on_other_table=settings.roll_on_other_table,
    )


def turn_to_buy(match: UUID | None, settings: Settings) -> Turn:
    return Turn(match=match, cards=settings.cards_per_match, dice=settings.dice_per_match)


def feat(player: Member, report: Report, settings: Settings) -> Feat:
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
    )
