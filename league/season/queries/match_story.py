"""A match as it is shown to others. `Match.headline` is the part that costs no query."""

from league.season.game import game_of
from league.season.models import Match
from rules.match_story import MatchStory


def story_of(match: Match) -> MatchStory:
    """Written afresh from its report, so that it follows corrections. That takes a few queries."""
    if match.is_walkover or not (match.has_result or match.has_kicked_off):
        return match.bare_story
    return game_of(match.competition).reports.story(match)


def standing_of(match: Match, story: MatchStory) -> list[str]:
    """For over its score: which match it is, how far it has got, and any doubt about its result."""
    if match.is_walkover:
        state = []
    elif match.has_result:
        state = ["Full time", _doubt(match)]
    elif match.has_kicked_off:
        state = ["Under way", story.so_far]
    else:
        state = ["Overdue" if match.is_overdue else "Not played yet"]
    return list(filter(None, [match.occasion, "Brought forward" * match.is_early, *state]))


def _doubt(match: Match) -> str:
    if match.dispute:
        return "Disputed"
    is_settled = match.is_imported or match.is_ruled or (match.home_agrees and match.away_agrees)
    return "" if is_settled else "Not yet confirmed"
