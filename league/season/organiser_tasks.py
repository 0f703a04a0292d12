"""What an organiser should do next to move a league on."""

from collections.abc import Iterator

from league.core.games import Task
from league.season.draft import Draft
from league.season.models import Round, game_of
from league.season.play_offs import next_stage, ties_to_redraw
from league.season.season import Season
from rules import words
from rules.bracket import stage_name


def for_organiser(season: Season, draft: Draft | None) -> Iterator[Task]:
    round = season.round
    for match in season.disputed:
        yield Task("Settle a dispute", f"{match.occasion}: {match}.", "See why", match.get_absolute_url())
    if len(season.teams) < 2:
        detail = "Share the invitation, or add the teams yourself. A round needs two or more."
        yield Task("Get the teams in", detail, "Invite coaches", season.league.url("organise"))
    elif round is None:
        detail = f"{len(season.teams)} teams are in. Others can still join later."
        yield Task("Open round 1", detail, "Open round 1", season.league.url("next-round"))
    elif draft and draft.picker:
        detail = f"It is the turn of {draft.picker}. You can pick for them."
        yield Task(f"Pair round {round.number}", detail, "See the picks", round.get_absolute_url())
    elif draft and draft.unpaired:
        detail = f"{words.count(len(draft.unpaired), 'team')} to pair."
        yield Task(f"Pair round {round.number}", detail, "Pair them", round.get_absolute_url())
    elif draft:
        detail = "Every team is paired. Matches can be reported once you publish."
        yield Task(f"Publish round {round.number}", detail, "Check and publish", round.get_absolute_url())
    elif round.stage:
        yield from _game_links(season, round)
        yield _in_the_play_offs(season)
    else:
        yield from _game_links(season, round)
        yield _next_round(season, round)


def _next_round(season: Season, round: Round) -> Task:
    title, url = f"Open round {round.number + 1}", season.league.url("next-round")
    waits = []
    if left := season.unfinished_matches:
        waits.append(words.count(len(left), "match", "matches"))
    if due := season.unfinished_teams:
        waits.append(f"the post-match steps of {words.count(len(due), 'team')}")
    if waits:
        if season.is_plan_done:
            title = "Finish the planned rounds"
        return Task(
            title, f"Still to finish: {words.listed(waits)}.", "See what is left", url, is_optional=True
        )
    if milestone := season.milestone:
        detail = f"Hold play-offs, end the season, or play on with round {round.number + 1}."
        return Task(milestone, detail, "Choose what is next", url)
    return Task(title, f"{round} is finished.", title, url)


def _game_links(season: Season, round: Round) -> Iterator[Task]:
    if left := sum(match.round == round for match in season.unfinished_matches):
        for label, url in game_of(season.league).round_links(round).items():
            yield Task(label, f"{round}: {words.count(left, 'result')} to come.", label, url)


def _in_the_play_offs(season: Season) -> Task:
    url = season.league.url
    if ties_to_redraw(season):
        return Task(
            "Pair the play-offs again",
            "A correction has changed who went through.",
            "Open the desk",
            url("desk"),
        )
    if left := season.undecided_ties:
        detail = f"{words.count(len(left), 'match', 'matches')} to be decided."
        return Task(
            "The play-offs are under way", detail, "See the bracket", url("play-offs"), is_optional=True
        )
    if ties := next_stage(season):
        title = f"Open the {stage_name(ties[0].stage).lower()}"
        return Task(title, "The bracket has paired it.", "See the bracket", url("play-offs"))
    return Task("End the season", "The play-offs are over.", "Name the champion", url("end-season"))
