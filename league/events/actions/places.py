"""Who has one of an event's places. Every way in comes through here, so that none gets round the cap."""

from collections import Counter
from dataclasses import replace
from itertools import chain, count

from league.core.competitions.entrants import set_coach
from league.core.journal.write import Write
from league.core.models import COLOURS, Entrant
from league.core.text import NAME_LIMIT
from league.events.game import game_of
from league.events.models import SignUp
from league.events.queries.facts import event_of
from league.events.queries.sign_ups import sign_ups_of
from league.season.models import Team
from league.season.queries.season import Season
from rules import words
from rules.refusal import Refusal

MOVED_UP = "move_up"


def require_event(write: Write) -> None:
    if not write.competition.is_event:
        raise Refusal(f"{write.competition} is not a one-day event.")


def as_the_site(write: Write) -> Write:
    """For what a coach sets off, by an action that is otherwise an organiser's."""
    return replace(write, is_site=True)


def list_entrant(write: Write, entrant: Entrant) -> None:
    """A team has just been founded, by whatever road."""
    if not write.is_organiser:
        listed = sign_ups_of(write)
        if listed.has_begun:
            raise Refusal("Round 1 has been drawn. Sign up, and ask an organiser to let you in.")
        if theirs := listed.of(write):
            raise Refusal(f"You have signed up already, as {theirs[0]}.")
    require_within_cap(write)
    SignUp.objects.create(competition=write.competition, team_id=entrant.pk)


def require_within_cap(write: Write) -> None:
    cap = event_of(write.competition).cap
    teams = Team.objects.filter(competition=write.competition, is_disbanded=False)
    if cap is not None and teams.filter(withdrawal="", is_house=False).count() > cap:
        raise Refusal(
            f"{write.competition} has {words.count(cap, 'place')}, and that would be one too many. "
            "An organiser can raise the cap, or add names to the waiting list."
        )


def follow_the_list(write: Write) -> None:
    """After a team has left or come back."""
    require_within_cap(write)
    write.competition.sign_ups.filter(is_no_show=True, team__withdrawal="").update(is_no_show=False)
    fill_places(write)


def fill_places(write: Write) -> None:
    """Until the draw, each free place goes to whoever has waited longest."""
    listed = sign_ups_of(write)
    if not listed.has_begun:
        for each in listed.waiting[: listed.room]:
            move_up(write, each)


def join_a_division(write: Write, team: Team, *, beside: Team | None = None) -> None:
    """Or it would not be paired. It joins its opponent's, or one where it saves a bye, or the smallest."""
    if team.division_id or team.is_house:
        return
    sizes = Counter(each.division for each in Season(write.competition).contenders if each.division)
    neediest = min(sizes, key=lambda each: (sizes[each] % 2 == 0, sizes[each], each.level), default=None)
    if division := (beside and beside.division) or neediest:
        team.division = division
        team.save(update_fields=["division"])
        write.record(f"Put {team} in {division}.", team)


def move_up(write: Write, sign_up: SignUp) -> None:
    site = replace(write, user=None, is_site=True, is_permitted=True)
    sign_up.has_moved_up = True
    team = give_place(site, sign_up)
    site.record(f"{team} moved up from the waiting list, and have a place.", team, verb=MOVED_UP)


def give_place(write: Write, sign_up: SignUp) -> Team:
    """Founds its team. While it waited, its name may have been taken or its type retired."""
    competition, teams = write.competition, game_of(write.competition).event_teams
    others = dict(competition.entrants.filter(is_disbanded=False).values_list("name", "colour"))
    taken, worn = {name.casefold() for name in others}, list(others.values())
    names = chain([sign_up.name], (f"{sign_up.name[: NAME_LIMIT - 4].strip()} {n}" for n in count(2)))
    coach = sign_up.member.user if sign_up.member else None
    teams.found(
        as_the_site(write),
        name=next(name for name in names if name.casefold() not in taken),
        colour=min(COLOURS, key=worn.count),
        type_name=sign_up.type_name if sign_up.type_name in teams.types(competition) else "",
        is_mine=coach is not None and coach == write.user,
        coach_label=sign_up.coach_label,
    )
    # Founding it has put it at the end of the list, but it keeps the turn that it had.
    team = Team.objects.filter(competition=competition).latest("id")
    SignUp.objects.filter(team=team).delete()
    set_coach(write, team, coach)
    sign_up.team, sign_up.member = team, None
    sign_up.name = sign_up.coach_label = sign_up.type_name = ""
    sign_up.save()
    return team
