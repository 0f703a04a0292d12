"""What an organiser must do, in order, after a correction has changed who went through."""

from collections.abc import Iterator

from league.core.game.tasks import Button, Matter, Pile
from league.season.actions.ending import why_not_end
from league.season.actions.play_offs import conflicts, doubtful_ties, may_redraw, ties_to_redraw
from league.season.models import Match
from league.season.queries.season import Season


def in_doubt(season: Season) -> list[Match]:
    """The unplayed matches between teams that the earlier results no longer send there."""
    return [
        match for tie in doubtful_ties(season) if (match := season.match_of(tie)) and not match.has_result
    ]


def repairs(season: Season) -> Iterator[Matter]:
    round = season.round
    if round is None or not round.stage or season.league.has_ended:
        return
    if _a_closed_stage_needs_pairing(season, round.stage):
        detail = (
            "A correction has changed who plays in an earlier stage. To pair that again, "
            f"withdraw any results of {round.in_full}, and take its pairings back."
        )
        button = Button(f"Open {round.in_full}", round.get_absolute_url())
        yield Matter(Pile.HALF_FINISHED, f"Take back {round.in_full}", detail, [button])
    elif may_redraw(season):
        detail = f"A correction has changed who plays in {round.in_full}."
        button = Button("Pair it from the bracket", round.url("re-pair"), {})
        yield Matter(Pile.HALF_FINISHED, "Pair the play-offs again", detail, [button])
    redrawn = [season.match_of(tie) for tie in ties_to_redraw(season)]
    for match, why in conflicts(season):
        if match not in redrawn:
            yield _conflict(season, match, why)


def _a_closed_stage_needs_pairing(season: Season, present: int) -> bool:
    return any(
        tie.stage > present and not tie.is_over and (tie.needs_a_match or tie.is_outdated)
        for ties in season.bracket
        for tie in ties
    )


def _conflict(season: Season, match: Match, why: str) -> Matter:
    title, doubtful = f"Put the {match.occasion.lower()} right", in_doubt(season)
    for earlier in season.undecided_ties:
        if earlier.stage > match.stage and earlier not in doubtful:
            button = Button(f"Open {earlier}", earlier.get_absolute_url())
            return Matter(Pile.HALF_FINISHED, title, f"{why} Report {earlier} first.", [button])
    if match.has_result:
        remedy, url = "withdraw its result", f"{match.get_absolute_url()}?withdraw"
    else:
        remedy, url = "abandon its scoresheet", match.url("scoresheet")
    buttons = [Button(f"Open {match}", url)]
    detail = f"{why} To have it played by other teams, {remedy}."
    if not why_not_end(season):
        detail += " Or end the season, and rule that the play-offs stand as played."
        buttons.append(Button("End the season", season.league.url("end-season")))
    return Matter(Pile.HALF_FINISHED, title, detail, buttons)
