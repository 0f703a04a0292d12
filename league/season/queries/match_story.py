"""A match as it is shown to others. `Match.headline` is the part that costs no query."""

from league.season.game import game_of
from league.season.models import Match
from rules.match_story import MatchStory


def story_of(match: Match) -> MatchStory:
    """Written afresh from its report, so that it follows corrections. That takes a few queries."""
    if match.is_walkover or not (match.has_result or match.has_kicked_off):
        return match.bare_story
    return game_of(match.competition).reports.story(match)
