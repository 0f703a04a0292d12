from league.dreadball.models.content import Ability, Position, TableFace, TeamType
from league.dreadball.models.teams import Advancement, MatchSheet, Player, Roster

__all__ = ["Ability", "Advancement", "MatchSheet", "Player", "Position", "Roster", "TableFace", "TeamType"]
