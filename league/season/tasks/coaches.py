"""What one person should do next in a league."""

from collections.abc import Iterator

from league.core.competitions.desk import appeal_tasks
from league.core.game.confirmations import Confirmation
from league.core.game.tasks import Task, in_order
from league.core.journal.write import Caller
from league.season.actions.dropped_work import notices
from league.season.game import game_of
from league.season.models import Match, Team
from league.season.queries.alerts import needs_checking, tell_turn
from league.season.queries.draft import Draft, present_draft
from league.season.queries.season import Season
from league.season.tasks.organisers import for_organiser
from league.season.tasks.play_off_repairs import in_doubt
from rules import words


def tasks(caller: Caller, season: Season, draft: Draft | None = None) -> list[Task]:
    """A page that has the present draft already passes it, since it can be slow to work out."""
    if not caller.is_member:
        return []
    if season.league.has_ended:
        return list(_after_the_end(caller))
    draft = draft or present_draft(season)
    mine = [team for team in season.teams.values() if caller.coaches(team)]
    uncoached = [team for team in season.teams.values() if caller.is_organiser and team.coach_id is None]
    found = _before_kick_off(season, [*mine, *uncoached], coached=mine, organises=caller.is_organiser)
    found += [task for team in mine for task in _for_team(team, season, draft, is_theirs=True)]
    if caller.is_organiser:
        found += [*appeal_tasks(caller), *for_organiser(season, draft)]
        found += [task for team in uncoached for task in _for_team(team, season, draft, is_theirs=False)]
    elif not mine and (first := list(game_of(season.league).rosters.before_founding(caller))):
        found += first
    elif not mine:
        url = season.league.url("found")
        found.append(Task("Create your team", game_of(season.league).phrases.founding, "Create a team", url))
    if not any(task.button and not task.is_optional for task in found):
        found += _waiting(season, draft)
    return in_order(found)


def _after_the_end(caller: Caller) -> Iterator[Task]:
    if caller.is_organiser and not hasattr(caller.competition, "next"):
        detail = "It begins with this one’s settings, members and teams."
        yield Task(
            "Start the next season",
            detail,
            "Start it",
            caller.competition.url("end-season"),
            is_optional=True,
        )


def tasks_of_team(team: Team, season: Season, *, is_theirs: bool) -> list[Task]:
    if season.league.has_ended:
        return []
    first = _before_kick_off(season, [team], coached=[team], organises=False)
    return in_order([*first, *_for_team(team, season, present_draft(season), is_theirs=is_theirs)])


def _before_kick_off(
    season: Season, teams: list[Team], *, coached: list[Team], organises: bool
) -> list[Task]:
    round = season.published_round
    if round is None or not (teams or organises):
        return []
    rounds = game_of(season.league).rounds
    return list(rounds.tasks(round, season.matches_in(round), teams, coached=coached, organises=organises))


def _for_team(team: Team, season: Season, draft: Draft | None, *, is_theirs: bool) -> Iterator[Task]:
    matches = season.matches_of(team) if is_theirs else season.at_hand_for(team)
    if team.withdrawal:
        if is_theirs:
            yield Task(f"{team} have withdrawn", "An organiser can bring them back.")
        return
    if is_theirs and season.divisions and team in season.loose and not season.play_offs:
        yield Task(f"{team} have nobody to play yet", "An organiser will put them in a division with others.")
    elif is_theirs and season.round and team.pk in season.round.absent:
        yield Task(
            f"{team} sit out round {season.round.number}", "They have neither a match nor a bye in it."
        )
    if is_theirs and (changes := notices(season, team)):
        url = f"{season.league.url('fixtures')}{'?coming' * bool(season.planned)}#{team.slug}"
        yield Task(f"The fixtures of {team} have changed", " ".join(changes), "See them", url, True)
    if team.due:
        yield Task(team.due, f"{team} have post-match steps to take.", "Carry on", team.steps_url)
    if draft and team in draft.pickers and season.round:
        yield Task("Pick an opponent", tell_turn(season.round, team), "Pick", season.round.get_absolute_url())
    for match in [*matches, *season.coming_for(team)] if is_theirs else ():
        yield from _to_answer(match, team)
    # Only one report is read, so that the queries do not grow with the season.
    reported = [each for each in matches if each.has_result and not each.is_walkover]
    latest = max(reported, key=lambda each: each.result_place or 0, default=None)
    for match in matches:
        if match.has_details and match.home_agrees and match.away_agrees:
            continue
        if match.stage and match in in_doubt(season):
            if is_theirs:
                yield Task(f"Wait to play {match}", "A correction has put in doubt who went through.")
        elif not match.is_finished and team in match.engaged:
            yield _to_report(match, is_theirs=is_theirs)
        is_asked_again = match.changed_since_dispute and match.disputed_by_id == team.pk
        if (
            is_theirs
            and match.dispute
            and match.disputed_by_id != team.pk
            and not match.changed_since_dispute
        ):
            title = f"{match.opponent_of(team)} dispute the report"
            yield Task(
                title,
                f"{match.told}. Change it, or leave it to an organiser.",
                "See why",
                match.get_absolute_url(),
            )
        if (is_theirs or team.coach_id is None) and needs_checking(match, team):
            title = "Check the changed report" if match.version > 1 else "Check the result"
            is_old = match.round_number < len(season.rounds)
            detail = f"{match.occasion}: {match.told}. Confirm it, or dispute it."
            yield Task(
                title,
                detail,
                "Check it",
                match.get_absolute_url(),
                is_optional=(is_old or match.is_ruled) and not is_asked_again,
                confirmation=_confirmation(match) if is_theirs and match is latest else None,
            )
    if is_theirs and (offer := game_of(season.league).rosters.offer(team)):
        yield offer


def _confirmation(match: Match) -> Confirmation:
    told = game_of(match.competition).reports.figures(match)
    return Confirmation(match.url("confirm"), {"seen": match.version}, told)


def _to_answer(match: Match, team: Team) -> Iterator[Task]:
    if not (match.early_asked_by_id or match.time_proposed_by_id):
        return
    if match.has_result or match.has_kicked_off or (rival := match.opponent_of(team)) is None:
        return
    url = match.get_absolute_url()
    if match.early_asked_by_id == rival.pk and match.round and match.round.is_planned:
        yield Task(f"{rival} ask to play early", f"{match.occasion}: {match}.", "Answer", url)
    if match.starts_at and match.time_proposed_by_id == rival.pk:
        yield Task(
            f"{rival} propose a time", f"{match.competition.tell_time(match.starts_at)}.", "Answer", url
        )


def _to_report(match: Match, *, is_theirs: bool) -> Task:
    if match.is_under_way:
        title, url = f"{match} is under way", match.url("scoresheet")
        return Task(title, f"{match.occasion}.", "Open the scoresheet", url, prompt="It is under way.")
    url = match.url("report")
    if match.is_bye:
        return Task("Collect the bye", f"{match.home} sit out round {match.round_number}.", "Collect", url)
    if match.is_forfeit:
        return Task("Collect the win", f"{match.told}.", "Collect", url)
    if match.has_result:
        detail = f"{match.told}. {game_of(match.competition).phrases.waits_for_details}"
        return Task("Add the match details", detail, "Add details", url)
    table = f", on table {match.table_number}" if match.table_number else ""
    when = "Report it once it has been played."
    if match.agreed_time:
        when = f"Agreed for {match.competition.tell_time(match.agreed_time)}."
    elif match.round and match.round.deadline:
        when = (
            f"The result {'was' if match.is_overdue else 'is'} due by "
            f"{match.competition.tell_time(match.round.deadline)}."
        )
    title = f"{'Play' if is_theirs else 'Report'} {match}"
    return Task(
        title,
        f"{match.occasion}{table}. {when}",
        "Report the match",
        url,
        match.is_friendly,
        prompt=when,
    )


def _waiting(season: Season, draft: Draft | None) -> Iterator[Task]:
    if draft and draft.pickers:
        yield Task(
            f"Wait for {words.listed(draft.pickers)} to pick", "The lowest team still unpaired picks next."
        )
    elif draft:
        yield Task("Wait for the pairings", "An organiser will publish them.")
    elif season.play_offs:
        yield Task("Follow the play-offs", "You have no match to play just now.")
    elif season.is_plan_done:
        yield Task(
            "Wait for what is next", "This is the last planned round. An organiser decides what follows."
        )
    elif season.is_round_unfinished:
        yield Task(
            f"Wait for round {len(season.rounds) + 1}",
            f"Others are still finishing round {len(season.rounds)}.",
        )
    else:
        yield Task(f"Wait for round {len(season.rounds) + 1}", "An organiser will open it.")
