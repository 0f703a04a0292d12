"""Changing published pairings that have not been played, after a preview."""

from collections.abc import Sequence

from league.core.previews import Figures, Preview, changes_between, figures_of, require_agreed
from league.core.write import Write, action
from league.season.attendance import forfeit_for_the_withdrawn
from league.season.models import Match, Round, Team, game_of
from league.season.pairings import fixture, number_tables
from league.season.play_offs import match_for, ties_to_redraw
from league.season.rounds import bye, require_ready
from league.season.season import Season, teams_in
from rules import words
from rules.refusal import Refusal


def free_teams(season: Season, round: Round) -> list[Team]:
    """Those whose match is unplayed, and any with none: a late joiner, or one that was absent."""
    busy = set(teams_in(match for match in season.matches_in(round) if not match.may_be_re_paired))
    return [team for team in season.teams.values() if team not in busy and not team.withdrawal]


@action
def re_pair(write: Write, *, round: Round, home: Team, away: Team, previewed: str) -> None:
    """The opponents that they leave play each other. One who is left alone has a bye."""
    write.require_organiser()
    season = Season(write.competition)
    if round.status != Round.Status.PUBLISHED or round.stage:
        raise Refusal("Only the present league round can be paired again.")
    if home == away or not {home, away} <= set(free_teams(season, round)):
        raise Refusal("Choose two different teams whose matches in this round have no result.")
    matches = season.matches_in(round)
    dropped = [match for match in matches if {home, away} & set(match.teams.values())]
    if [(match.home, match.away) for match in dropped] == [(home, away)]:
        raise Refusal(f"{home} are at home to {away} already.")
    left = [team for team in teams_in(dropped) if team not in (home, away) and not team.withdrawal]
    resting = [each for each in matches if each.is_bye and each.may_be_re_paired and each not in dropped]
    if len(left) == 1 and resting and not resting[0].home.withdrawal:
        # Nobody needs a bye while another team is without a match.
        dropped, left = [*dropped, resting[0]], [*left, resting[0].home]
    made = [fixture(round, home, away)]
    if len(left) == 2:
        made.append(fixture(round, *left))
    elif left and not left[0].is_house:
        made.append(bye(round, left[0]))
    _swap(write, round, dropped, made, previewed)


@action
def redraw_stage(write: Write, *, round: Round, previewed: str) -> None:
    """After a correction has changed who went through."""
    write.require_organiser()
    season = Season(write.competition)
    if (
        round != season.round
        or round.status != Round.Status.PUBLISHED
        or not (ties := ties_to_redraw(season))
    ):
        raise Refusal("Every unplayed match of this stage follows from the bracket already.")
    dropped = [match for tie in ties if (match := season.match_of(tie))]
    made = [match_for(season, round, tie) for tie in ties if len(tie.due) == 2]
    staying = teams_in(match for match in season.matches_in(round) if match not in dropped)
    if twice := [team for team in teams_in(made) if team in staying]:
        raise Refusal(f"{words.listed(twice)} have played in this stage. Withdraw that result first.")
    _swap(write, round, dropped, made, previewed)


def _swap(
    write: Write, round: Round, dropped: Sequence[Match], made: Sequence[Match], previewed: str
) -> None:
    game = game_of(write.competition)
    teams = list(dict.fromkeys(teams_in([*made, *dropped])))
    playing = teams_in(match for match in made if not match.is_bye)
    require_ready(team for team in playing if not team.withdrawal)
    before = _figures(round, teams)
    game.matches_dropped(write, dropped)
    round.matches.filter(pk__in=[match.pk for match in dropped]).delete()
    Match.objects.bulk_create(made)
    round.absent = [id for id in round.absent if id not in [team.pk for team in teams]]
    round.save()
    number_tables(round)
    game.matches_made(write, made)
    for team in playing:
        if team.withdrawal:
            forfeit_for_the_withdrawn(write, team)
    notes = [each.summary for each in write.recorded]
    require_agreed(Preview(changes_between(before, _figures(round, teams)), notes=notes), previewed)
    write.record(f"Paired {round.in_full} again: {words.listed(made) or 'no match is left'}.", *teams)


def _figures(round: Round, teams: Sequence[Team]) -> Figures:
    season = Season(round.competition)
    told: Figures = {}
    matches = {team: match for match in season.matches_in(round) for team in match.teams.values()}
    for team in teams:
        match = matches.get(team)
        own = {"opponent": str(match.opponent_of(team) or "a bye") if match else "no match"}
        own |= {"plays": match.side_of(team).replace("home", "at home")} if match and not match.is_bye else {}
        own |= game_of(season.league).fixture_figures(season.teams[team.pk], round)
        told |= figures_of(team, own)
    return told
