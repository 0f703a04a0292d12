"""What an organiser should do next to move a league on."""

from collections.abc import Iterator

from league.core.game.tasks import Task
from league.season.actions.play_offs import next_stage
from league.season.game import game_of
from league.season.models import Match, Round
from league.season.queries.draft import Draft
from league.season.queries.plans import is_out_of_date
from league.season.queries.season import Season
from league.season.tasks import divisions
from league.season.tasks.play_off_repairs import in_doubt, repairs
from rules import words
from rules.bracket import stage_name

MOST_NAMED = 3


def disputes(season: Season) -> Iterator[Task]:
    for match in season.disputed:
        yield Task("Settle a dispute", f"{match.occasion}: {match}.", "See why", match.get_absolute_url())


def for_organiser(season: Season, draft: Draft | None) -> Iterator[Task]:
    round = season.round
    yield from disputes(season)
    yield from divisions.tasks(season)
    if len(season.teams) < 2:
        detail = "Share the invitation, or add the teams yourself. A round needs two or more."
        yield Task("Get the teams in", detail, "Invite coaches", season.league.url("organise"))
    elif round is None and len(season.contenders) < 2:
        detail = "A round needs two or more that are on the table and have not withdrawn."
        yield Task("Get the teams in", detail, "Invite coaches", season.league.url("organise"))
    elif round and draft and len(draft.order) < 2 and not season.matches_in(round):
        yield Task(f"Cancel round {round.number}", "It has no match.", "Open it", round.get_absolute_url())
    elif is_out_of_date(season):
        detail = "The plan no longer has everyone meeting everyone equally often."
        yield Task("Plan the round robin again", detail, "Plan again", season.league.url("plan"))
    elif round is None:
        detail = f"{len(season.teams)} teams are in. Others can still join later."
        yield Task("Open round 1", detail, "Open round 1", season.league.url("next-round"))
    elif draft and draft.picker:
        detail = f"It is the turn of {words.listed(draft.pickers)}. You can pick for them."
        url = round.get_absolute_url()
        yield Task(f"Pair round {round.number}", detail, "See the picks", url, is_suggestion=True)
    elif draft and draft.unpaired:
        detail = f"{words.count(len(draft.unpaired), 'team')} to pair."
        yield Task(f"Pair round {round.number}", detail, "Pair them", round.get_absolute_url())
    elif draft:
        detail = "Every team is paired. Matches can be reported once you publish."
        yield Task(f"Publish round {round.number}", detail, "Check and publish", round.get_absolute_url())
    elif round.stage:
        yield from _in_the_play_offs(season, round)
    else:
        yield from _game_links(season, round)
        if season.left_behind and not season.is_round_unfinished:
            yield from _despite(season, round, season.left_behind)
        else:
            yield _next_round(season, round)


def _despite(season: Season, round: Round, left: list[Match]) -> Iterator[Task]:
    """Only earlier rounds' matches are unfinished. They hold up the season's end, but not another round."""
    url, title = season.league.url("next-round"), f"Open round {round.number + 1}"
    detail = f"{round} is finished. Still to finish: {_named(left)}."
    if not (season.is_plan_done or season.milestone or len(season.contenders) < 2):
        yield Task(title, f"{detail} That can wait.", title, url)
        return
    yield Task(f"Settle {left[0]}", detail, "Open the match", f"{left[0].get_absolute_url()}?settle")
    detail = "Hold play-offs, end the season or play on, with the table as it is."
    yield Task("Or go on without it", detail, "Choose what is next", url, is_optional=True)


def _named(matches: list[Match]) -> str:
    if len(matches) > MOST_NAMED:
        return f"{matches[0].in_full}, with {words.count(len(matches) - 1, 'other')}"
    return words.listed(match.in_full for match in matches)


def _next_round(season: Season, round: Round) -> Task:
    title, url = f"Open round {round.number + 1}", season.league.url("next-round")
    waits = []
    if left := season.unfinished_matches:
        waits.append(_named(left))
    if due := season.unfinished_teams:
        waits.append(f"the post-match steps of {words.count(len(due), 'team')}")
    if waits:
        if season.is_plan_done:
            title = "Finish the planned rounds"
        return Task(
            title, f"Still to finish: {words.listed(waits)}.", "See what is left", url, is_optional=True
        )
    if len(season.contenders) < 2:
        detail = "Too few teams are left for another round."
        return Task("End the season", detail, "Name the champion", season.league.url("end-season"))
    if milestone := season.milestone:
        detail = f"Hold play-offs, end the season, or play on with round {round.number + 1}."
        return Task(milestone, detail, "Choose what is next", url)
    return Task(title, f"{round} is finished.", title, url)


def _game_links(season: Season, round: Round) -> Iterator[Task]:
    # Where a report is more than its result, it is the coaches who give it.
    if season.league.plays.has_steps and not season.league.is_event:
        return
    if left := sum(not match.has_result for match in season.unfinished_matches if match.round == round):
        for label, url in game_of(season.league).rounds.links(round).items():
            detail = f"{round}: {words.count(left, 'result')} to come."
            # In a league it is the coaches who are waited for.
            yield Task(label, detail, label, url, is_suggestion=not season.league.is_event)


def _in_the_play_offs(season: Season, round: Round) -> Iterator[Task]:
    if repair := next(repairs(season), None):
        button = repair.buttons[0]
        if button.sends is None:
            yield Task(repair.title, repair.detail, button.label, button.url)
        else:
            yield Task(repair.title, repair.detail, "Open the to-do list", season.league.url("desk"))
        return
    if not in_doubt(season):
        yield from _game_links(season, round)
    yield _next_stage(season)


def _next_stage(season: Season) -> Task:
    url = season.league.url
    if left := season.undecided_ties:
        detail = f"{words.count(len(left), 'match', 'matches')} to be decided."
        return Task(
            "The play-offs are under way", detail, "See the bracket", url("play-offs"), is_optional=True
        )
    if ties := next_stage(season):
        title = f"Open the {stage_name(ties[0].stage).lower()}"
        return Task(title, "The bracket has paired it.", "See the bracket", url("play-offs"))
    return Task(
        f"End the {season.league.words.season}",
        "The play-offs are over.",
        "Name the champion",
        url("end-season"),
    )
