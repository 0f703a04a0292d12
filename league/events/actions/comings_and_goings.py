"""Late arrivals and drop-outs, by the season's own actions."""

from league.core.journal.action import action
from league.core.journal.write import Write
from league.events.actions.door import NO_SHOWS, mark_no_shows
from league.events.actions.places import as_the_site, give_place, join_a_division
from league.events.actions.signing_up import require_own
from league.events.models import SignUp
from league.events.queries.late import opponent_for, without_an_opponent
from league.events.queries.sign_ups import sign_ups_of
from league.season.actions import attendance, re_pairing
from league.season.actions.pairings import draw, fixture
from league.season.actions.rounds import bye
from league.season.models import Match, Round, Team
from league.season.queries.season import Season
from rules.refusal import Refusal


@action("let_in")
def let_in(
    write: Write, *, sign_up: SignUp, raising_the_cap: bool = False, beside: Team | None = None
) -> None:
    """Someone who is waiting, was a no-show or dropped out. They play from the next round to be paired."""
    write.require_organiser()
    listed = sign_ups_of(write)
    if sign_up.status == SignUp.Status.PLACED:
        raise Refusal(f"{sign_up} have a place already.")
    if listed.season.play_offs and sign_up.status != SignUp.Status.DROPPED_OUT:
        raise Refusal("The play-offs have begun, so nobody new can join.")
    if listed.is_full and not (sign_up.team and sign_up.team.is_house):
        if not raising_the_cap:
            raise Refusal(f"Every place is taken now, so {sign_up} can play only if you add one.")
        listed.event.cap = listed.taken + 1
        listed.event.save()
        write.record(f"Set the number of places to {listed.event.cap}.", verb="edit_event")
    sign_up.is_checked_in |= listed.has_begun
    sign_up.save()
    if team := sign_up.team:
        # The day has moved on from a round that has closed, so its forfeit stands.
        Match.objects.of(team).filter(round__status=Round.Status.CLOSED).update(by_withdrawal=False)
        join_a_division(write, team, beside=beside)
        attendance.reinstate_team(write, team=team)
    else:
        team = give_place(write, sign_up)
        write.record(f"{team} were given a place.", team)
        join_a_division(write, team, beside=beside)
        attendance.follow_the_teams(write)
    if (round := Season(write.competition).round) and round.is_pairing and round.method == Round.Method.SWISS:
        draw(write, round)


@action("pair_late_arrival")
def pair_late_arrival(
    write: Write, *, sign_up: SignUp, opponent: Team, previewed: str, raising_the_cap: bool = False
) -> None:
    """Lets them in if need be, and pairs them with whoever has the bye, or with another late arrival."""
    write.require_organiser()
    if sign_up.status != SignUp.Status.PLACED:
        let_in(write, sign_up=sign_up, raising_the_cap=raising_the_cap, beside=opponent)
    season, team = Season(write.competition), Team.objects.get(sign_up=sign_up)
    free = without_an_opponent(season)
    if season.round is None or not {team, opponent} <= set(free):
        raise Refusal(f"{team} and {opponent} are no longer both without an opponent.")
    re_pairing.re_pair(write, round=season.round, home=opponent, away=team, previewed=previewed)


@action("drop_out")
def drop_out(write: Write, *, sign_up: SignUp) -> None:
    """Their results stand, and a match that they have not played is forfeited."""
    require_own(write, sign_up)
    if (team := sign_up.team) is None or team.withdrawal:
        raise Refusal(f"{sign_up} are not playing, so they cannot drop out.")
    has_played = bool(Season(write.competition).matches_of(team))
    if not (has_played or sign_ups_of(write).has_begun):
        raise Refusal(f"Round 1 has not been drawn, so cancel the sign-up of {team} instead.")
    results = Team.Withdrawal.KEPT if has_played else Team.Withdrawal.STRUCK
    attendance.withdraw_team(as_the_site(write), team=team, results=results)
    SignUp.objects.filter(pk=sign_up.pk).update(is_checked_in=False, is_no_show=not has_played)


def may_be_taken_out(season: Season, team: Team) -> bool:
    """It has no match but one in the present round, which has not begun."""
    return not team.withdrawal and all(
        match.round == season.round and not match.stage and match.may_be_re_paired
        for match in season.matches_of(team)
    )


@action("take_out")
def take_out(write: Write, *, sign_up: SignUp, previewed: str) -> None:
    """As if they had never come. Their opponent plays whoever else has none, or has the bye."""
    write.require_organiser()
    season = Season(write.competition)
    team, round = season.teams.get(sign_up.team_id or 0), season.round
    if team is None or round is None or not season.matches_of(team) or not may_be_taken_out(season, team):
        raise Refusal(f"{sign_up} have no unplayed first match to be taken out of.")
    (match,) = season.matches_of(team)
    dropped, made = [match], []
    if (left := match.opponent_of(team)) and not left.withdrawal:
        if other := opponent_for(left, without_an_opponent(season)):
            dropped += [each for each in season.matches_of(other) if each.round == round]
            made.append(fixture(round, left, other))
        elif season.pool_of(left):
            made.append(bye(round, left))
    mark_no_shows([sign_up])
    write.record(f"Left out of the event, as a no-show: {team}.", team, verb=NO_SHOWS)
    re_pairing.swap(write, round, dropped, made, previewed)
