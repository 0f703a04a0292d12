"""What one person should do next at an event."""

from collections.abc import Iterator

from league.core.competitions.desk import appeal_tasks
from league.core.game.tasks import Task, in_order
from league.core.journal.write import Caller
from league.events.game import game_of
from league.events.models import SignUp
from league.events.queries.sign_ups import SignUps, on_the_page
from league.events.tasks.organisers import for_organiser
from league.season.queries.draft import Draft, present_draft
from league.season.queries.season import Season
from league.season.tasks.coaches import tasks_of_team

Status = SignUp.Status


def tasks(caller: Caller, season: Season, draft: Draft | None = None) -> list[Task]:
    """An organiser is not sent to each match that has no coach, since one page takes all the scores."""
    if not caller.is_member or season.league.has_ended:
        return []
    listed, draft = on_the_page(season), draft or present_draft(season)
    mine = listed.of(caller)
    found = [task for each in mine for task in _for_player(listed, each)]
    if caller.is_organiser:
        found += [*appeal_tasks(caller), *for_organiser(listed, draft)]
    elif not (mine or listed.is_open_to(caller)):
        found.append(Task("Sign-up is closed", "If you want to play, ask an organiser."))
    elif not mine:
        detail = tell_places(listed)
        found.append(Task("Sign up", detail, "Sign up", season.league.url("event-sign-up"), listed.has_begun))
    elif season.round and mine[0].status == Status.PLACED and all(each.is_optional for each in found):
        found.append(_waiting(listed, season.round.number))
    return in_order(found)


def tell_places(listed: SignUps) -> str:
    """For someone who is about to sign up."""
    if listed.has_begun:
        return "Round 1 has been drawn, so you will wait until an organiser lets you in."
    if listed.waiting or not listed.room:
        return f"It is full, so you will be number {len(listed.waiting) + 1} on the waiting list."
    return f"Places left: {listed.room} of {listed.event.cap}." if listed.event.cap else "There is room."


def standing_of(listed: SignUps, sign_up: SignUp) -> tuple[str, str]:
    """Where a player stands, and what follows from that."""
    match sign_up.status:
        case Status.WAITING:
            title = f"{sign_up} are number {listed.position(sign_up)} on the waiting list"
            if listed.has_begun:
                return title, "Round 1 has been drawn. An organiser can still let you in."
            return title, "You move up as soon as a place is free. On the day, you can take a no-show’s."
        case Status.NO_SHOW:
            return f"{sign_up} were left out, as a no-show", "If you are here, an organiser can let you in."
        case Status.DROPPED_OUT:
            return f"{sign_up} have dropped out", "Your results stand. An organiser can bring you back."
    if listed.season.round:
        return f"{sign_up} are playing", "If you have to leave, drop out, so that nobody is paired with you."
    if sign_up.is_checked_in:
        return f"{sign_up} are checked in", "Wait for the draw of round 1."
    moved_up = "A place came free, so you have moved up from the waiting list. " * sign_up.has_moved_up
    return f"{sign_up} have a place", f"{moved_up}Check in at the door on the day."


def _for_player(listed: SignUps, sign_up: SignUp) -> Iterator[Task]:
    season, team = listed.season, sign_up.team
    if team and (lack := listed.unready.get(team.pk)):
        deadline = None if season.round else listed.event.roster_deadline
        due = f" Rosters are due by {season.league.tell_time(deadline)}." if deadline else ""
        moved_up = "You have moved up from the waiting list. " * (sign_up.has_moved_up and not season.round)
        url = game_of(season.league).event_teams.builder_url(team)
        yield Task(f"Get {team} ready", f"{moved_up}Not ready: {lack}.{due}", "Build the roster", url)
    if team and not team.withdrawal and season.round:
        yield from tasks_of_team(team, season, is_theirs=True)
        return
    url = season.league.url("event-sign-up")
    yield Task(*standing_of(listed, sign_up), "Your sign-up", url, True, label="Where you stand")
    if team and not team.withdrawal and team.pk not in listed.unready:
        yield from filter(None, [game_of(season.league).rosters.offer(team)])


def _waiting(listed: SignUps, number: int) -> Task:
    season = listed.season
    if season.round and season.round.is_pairing:
        return Task("Wait for the pairings", "An organiser will publish them.")
    if season.play_offs:
        return Task("Follow the play-offs", "You have no match to play just now.")
    if number >= listed.rounds:
        return Task("Wait for the final table", f"Round {number} is the last.")
    return Task(f"Wait for round {number + 1}", f"This is round {number} of {listed.rounds}.")
