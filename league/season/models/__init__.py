from league.season.models.awards import Award
from league.season.models.divisions import Division
from league.season.models.matches import Match
from league.season.models.rounds import PlayOffs, Round
from league.season.models.table import ClosingRanking, Ruling
from league.season.models.teams import Team
from league.season.models.write_ups import WriteUp
from rules.results import FORFEIT

__all__ = [
    "FORFEIT",
    "Award",
    "ClosingRanking",
    "Division",
    "Match",
    "PlayOffs",
    "Round",
    "Ruling",
    "Team",
    "WriteUp",
]
