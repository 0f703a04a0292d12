"""Starting a one-off: an unlisted competition of two sides and one match. A rematch is its next season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from league.core.competitions.creating import create_competition
from league.core.competitions.entrants import describe_entrant, set_coach
from league.core.competitions.members import issue_link
from league.core.game.interface import GAMES, game_of
from league.core.journal.action import action
from league.core.journal.write import Caller, NotAllowed, Write
from league.core.kept.bringing import bring
from league.core.models import COLOURS, PERSON, Competition, Entrant, Link, Site, User
from league.core.one_offs.reading import contest_of, one_offs_of, part_of
from league.core.pictures.storing import carry_pictures
from league.core.text import NAME_LIMIT
from rules.refusal import Refusal

MOST_ONE_OFFS = 100


@dataclass(frozen=True)
class Side:
    """A ready side is only its `kind`. Another is a kept team, or is `like` a side of the last match."""

    kind: str
    name: str = ""
    colour: str = ""
    kept_id: int | None = None
    like: Entrant | None = None


@transaction.atomic
def start(
    user: User,
    *,
    game: str,
    sides: Sequence[Side],
    settings: Mapping[str, str] | None = None,
    request_key: str = "",
    phone: str = "",
    mine: int = 0,
    previous: Competition | None = None,
) -> Competition:
    """Whoever starts it has the side numbered `mine`, and can act for both. The other has a claim link."""
    part = part_of(GAMES[game])
    known = [kind for kinds in part.kinds().values() for kind in kinds]
    if len(sides) != 2 or any(side.kind not in known for side in sides):
        raise Refusal(f"A one-off {part.noun} has two sides, each of a kind that is listed.")
    latest = Competition.objects.filter(memberships__user=user).order_by("id").last()
    competition = create_competition(
        user,
        game=game,
        name=f"One-off {GAMES[game].name} {part.noun}",
        is_listed=False,
        time_zone=latest.time_zone if latest else "UTC",
        settings=None if previous else {**part.settings, **(settings or {})},
        request_key=request_key,
        previous=previous,
    )
    if not competition.entrants.exists():
        _require_room(user, besides=competition)
        set_up(Caller(user, competition, phone=phone), sides=_told_apart(sides), mine=mine)
    return competition


def _require_room(user: User, *, besides: Competition) -> None:
    if one_offs_of(user).exclude(pk=besides.pk).count() >= MOST_ONE_OFFS:
        raise Refusal(f"An account keeps {MOST_ONE_OFFS} one-offs at most. Delete an old one first.")


def _told_apart(sides: Sequence[Side]) -> list[Side]:
    home, away = (replace(side, name=side.name or side.kind) for side in sides)
    home = replace(home, colour=home.colour or ("red" if away.colour == COLOURS[0] else COLOURS[0]))
    if away.colour in ("", home.colour):
        away = replace(away, colour=COLOURS[0] if home.colour == "red" else "red")
    if away.name.casefold() == home.name.casefold():
        away = replace(away, name=f"Rival {away.name.removeprefix('The ')}"[:NAME_LIMIT])
    return [home, away]


@action("set_up_one_off")
def set_up(write: Write, *, sides: Sequence[Side], mine: int) -> None:
    write.require_organiser()
    competition, entrants = write.competition, []
    part = part_of(game_of(competition))
    for number, side in enumerate(sides):
        part.found(write, kind=side.kind, name=side.name, colour=side.colour, is_mine=number == mine)
        entrant = competition.entrants.latest("id")
        if side.kept_id:
            bring(write, entrant=entrant, kept_id=side.kept_id)
        elif side.like:
            carry_pictures(side.like, entrant, {})
            said = {name: getattr(side.like, name) for name in ("own_initials", "motto", "story")}
            describe_entrant(write, entrant=entrant, **said)
            part.follow(write, entrant, side.like)
        part.equip(write, entrant, side.kind)
        entrants.append(entrant)
    issue_link(write, purpose=Link.Purpose.CLAIM, entrant=entrants[1 - mine])
    part.begin(write, *entrants)


@transaction.atomic
def rematch(caller: Caller) -> Competition:
    """Whichever of the two asks first starts it, and the other joins it by asking too."""
    last = Competition.objects.select_for_update().get(pk=caller.competition.pk)
    Site.lock()
    part, contest, user = part_of(game_of(last)), contest_of(last), caller.user
    were = list(last.entrants.order_by("id"))
    mine = next((number for number, each in enumerate(were) if caller.coaches(each)), None)
    if user is None or mine is None:
        raise NotAllowed("Only the two who played can have a rematch.")
    if begun := Competition.objects.filter(previous=last).first():
        join_rematch(Caller(user, begun), number=mine)
        return begun
    if not contest.result:
        raise Refusal(f"This {part.noun} has no result yet.")
    sides = [Side(part.kind_like(each), each.name, each.colour, like=each) for each in were]
    return start(user, game=last.game, sides=sides, phone=caller.phone, mine=mine, previous=last)


@action("join")
def join_rematch(write: Write, *, number: int) -> None:
    """They take the side that they had, if nobody else has. Otherwise they can still follow it."""
    competition, user = write.competition, write.user
    had_played = bool(user and competition.previous and competition.previous.entrants.filter(coach=user))
    write.require(had_played, "Only the two who played can have a rematch.")
    entrant = competition.entrants.order_by("id")[number]
    if user and entrant.coach is None and not write.membership:
        _require_room(user, besides=competition)
        competition.memberships.create(user=user)
        competition.links.filter(entrant=entrant).delete()
        write.record(
            f"{PERSON} became the {competition.words.coach} of {entrant}.", entrant, naming=str(user)
        )
        set_coach(write, entrant, user)
