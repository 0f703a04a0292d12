"""The play-offs' bracket, as pages show it."""

from typing import Any

from league.season.queries.season import Season
from rules.bracket import FINAL, Tie, stage_name
from rules.match_story import Headline


def drawn(season: Season, stages: list[list[Tie]], seeds: list[int]) -> list[dict[str, Any]]:
    """For season/bracket.html."""

    def shown(tie: Tie) -> dict[str, Any]:
        match = season.match_of(tie)
        headline = match.headline if match and not match.is_walkover else Headline()
        scores = headline.home, headline.away
        lines = [
            {
                "team": season.teams[id],
                "seed": seeds.index(id) + 1,
                "has_won": id == tie.winner,
                "score": score,
            }
            for id, score in zip(tie.teams, scores, strict=False)
        ]
        return {"tie": tie, "match": match, "lines": [*lines, None, None][:2]}

    return [
        {
            "name": stage_name(ties[0].stage),
            "ties": [shown(tie) for tie in (ties[:1] if ties[0].stage == FINAL else ties)],
            "third_place": shown(ties[1]) if ties[0].stage == FINAL and ties[1:] else None,
        }
        for ties in stages
    ]


def bracket_of(season: Season) -> list[dict[str, Any]]:
    return drawn(season, season.bracket, season.play_offs.seeds) if season.play_offs else []
