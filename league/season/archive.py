"""What an archive holds of any league."""

from typing import Any

from league.core.archive.columns import NOTE, Column, HouseRules, KeyList, LastSeason, Move, Row, checked
from league.core.archive.parts import Part, require
from league.core.game.interface import kept_with_a_result
from league.core.models import Competition, Tap
from league.season import models
from league.season.game import LeagueGame, scorer_of
from league.season.models import Round, Team
from league.season.queries.draft import draft_of
from league.season.queries.season import Season
from league.season.views.pages import pages_of


class TapData(Column):
    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        return checked(value, scorer_of(move.competition).taps, move)


class OwnRules(HouseRules):
    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        every = super().unpack(value, row, move)
        return kept_with_a_result(move.competition, every) if value else {}


part = Part(LeagueGame)
part.keep(Tap, "scoresheet number", data=TapData())
part.keep(models.Division, "name level qualifying going_up going_down odd_team_crosses")
part.keep(
    Team,
    """withdrawal is_house division type_name ranking due spare_cash
    carried_points carried_difference carried_won carried_drawn carried_lost""",
    previous=LastSeason(Team),
)
part.keep(
    Round,
    """number status method is_across published_place cycles stage is_imported plays_on deadline
    clock_minutes clock_ends_at clock_seconds_left""",
    absent=KeyList(Team),
    picking_order=KeyList(Team),
    left_out="pick_deadlines",
)
part.keep(models.PlayOffs, "third_place", seeds=KeyList(Team))
part.keep(models.ClosingRanking, "round team ranking place division_name division_level")
part.keep(models.Award, "title team player note how")
part.keep(models.WriteUp, "subject title team place", text=NOTE, left_out="author")
part.keep(models.Ruling, "team points reason round_number")
part.keep(
    models.Match,
    """uuid round round_number home away was_picked was_forced stage slot table_number starts_at
    time_proposed_by early_asked_by early_in has_result home_score away_score winner ending result_place
    kick_off_place has_details version home_agrees away_agrees disputed_by dispute by_withdrawal is_ruled
    played_on is_imported changed_since_dispute replaces_byes""",
    rules=OwnRules(),
    left_out="reported_by",
)


@part.check
def the_season(league: Competition) -> None:
    season = Season(league)
    require(Team.objects.filter(competition=league).count() == league.entrants.count(), "a team is missing")
    require(all(round.is_planned for round in season.planned), "its rounds are out of order")
    for round in season.all_rounds:
        is_out = round.status in (Round.Status.PUBLISHED, Round.Status.CLOSED)
        require(round.is_published == is_out, f"round {round.number} is and is not published")
        if round.is_pairing:
            draft_of(season, round)
    require(len(season.table) <= len(season.teams), "its table has a team twice")
    require(
        bool(season.bracket) == any(round.stage for round in season.rounds), "its play-offs have no seeds"
    )
    with_taps = set(league.scoresheets.values_list("subject", flat=True))
    for match in league.matches.select_related("round", "home", "away"):
        require(not any(team.is_disbanded for team in match.teams.values()), f"{match} has a disbanded team")
        if match.round:
            is_its = (match.round_number, match.stage) == (match.round.number, match.round.stage)
            require(is_its, f"{match} is in two rounds")
        require(match.told and match.occasion, f"{match} cannot be told")
        pages_of(league).match(match)
        if match.is_under_way or match.uuid in with_taps:
            scorer_of(league).board(match)
