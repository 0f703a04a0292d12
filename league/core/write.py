"""The one write path: lock, check permission, drop a repeat, and record who did what."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, wraps
from random import Random, SystemRandom
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypedDict, Unpack
from uuid import UUID

from django.db import models, transaction

from league.core.discord import outbox
from league.core.models import Action, Competition, Correction, Entrant, Membership, User
from league.core.prepared import Prepared, link
from rules.refusal import Refusal

P = ParamSpec("P")


class NotAllowed(Refusal):
    """A refusal because of who is asking."""


@dataclass
class Caller:
    """Someone in a competition. No user is a visitor, or else the site itself: a command or the clock."""

    user: User | None
    competition: Competition
    request_key: str = ""
    rng: Random = field(default_factory=SystemRandom)
    is_site: bool = False
    # Tells one signed-in browser from another, even of the same person.
    phone: str = field(default="", kw_only=True)

    @cached_property
    def membership(self) -> Membership | None:
        return self.competition.memberships.filter(user=self.user).first() if self.user else None

    @property
    def is_organiser(self) -> bool:
        if self.is_site or (self.user and self.user.is_superuser):
            return True
        return bool(self.membership and self.membership.is_organiser)

    @property
    def is_member(self) -> bool:
        return self.is_organiser or self.membership is not None

    @property
    def may_read(self) -> bool:
        return self.competition.is_public or self.is_member

    @property
    def tabs(self) -> dict[str, str]:
        return self.competition.plays.tabs(self)

    def already_done(self) -> list[Action]:
        """What this request recorded the first time, if it is a repeat."""
        if not self.request_key:
            return []
        return list(self.competition.actions.filter(actor=self.user, request_key=self.request_key))

    def coaches(self, entrant: Entrant | None) -> bool:
        return bool(self.user and entrant and entrant.coach_id == self.user.pk)

    def may_act_for(self, entrant: Entrant) -> bool:
        return self.coaches(entrant) or self.is_organiser

    def may_stand_in_for(self, entrant: Entrant, *, opponent: Entrant | None) -> bool:
        """Whether this is the coach across the table, and one phone may do for both."""
        return (entrant.opponent_may_act or self.competition.opponents_may_act) and self.coaches(opponent)


class Particulars(TypedDict, total=False):
    """What an action can record besides its summary. A replacement takes the old one's place in the books."""

    acting_for: Entrant | None
    subject: UUID | None
    verb: str
    is_step: bool
    is_minor: bool
    replacing: Action | None
    voiding: Iterable[Action]
    place: int | None


class Draft(NamedTuple):
    action: Action
    entrants: set[int]
    voids: set[int]


@dataclass
class Write(Caller):
    """A caller who holds the competition's lock."""

    verb: str = ""
    correction: Correction | None = None
    is_permitted: bool = False
    despite_the_end: bool = False
    recorded: list[Action] = field(default_factory=list)

    def require(self, allowed: bool, otherwise: str) -> None:
        if not allowed:
            raise NotAllowed(otherwise)
        if self.competition.has_ended and not self.despite_the_end:
            raise Refusal(f"This {self.competition.words.season} has ended. An organiser can reopen it.")
        self.is_permitted = True

    def require_organiser(self) -> None:
        self.require(self.is_organiser, "Only an organiser can do that.")

    def require_coach(self, entrant: Entrant) -> None:
        self.require(
            self.may_act_for(entrant),
            f"Only the {self.competition.words.coach} of {entrant}, or an organiser, can do that.",
        )

    def record(self, summary: str, *about: Entrant, **more: Unpack[Particulars]) -> Action:
        return self.record_all([self.draft(summary, *about, **more)])[0]

    def draft(self, summary: str, *about: Entrant, **more: Unpack[Particulars]) -> Draft:
        """It takes its place now, and must then be given to `record_all`."""
        if not self.is_permitted:
            raise RuntimeError(f"{self.verb} did not check who may do it.")
        self.competition.version += 1
        acting_for, replacing = more.get("acting_for"), more.get("replacing")
        done = Action(
            competition=self.competition,
            actor=self.user,
            on_behalf_of=None if self.coaches(acting_for) else acting_for,
            verb=more.get("verb") or self.verb,
            summary=summary,
            request_key=self.request_key,
            subject=more.get("subject"),
            place=replacing.place if replacing else more.get("place") or self.competition.version,
            correction=self.correction,
            is_step=more.get("is_step", False),
            is_minor=more.get("is_minor", False),
        )
        voids = {each.pk for each in (*more.get("voiding", ()), replacing) if each}
        return Draft(done, {each.pk for each in (*about, acting_for) if each}, voids)

    def record_all(self, drafts: Sequence[Draft]) -> list[Action]:
        """In a few queries however many there are, since a correction can make hundreds."""
        done = Action.objects.bulk_create(each.action for each in drafts)
        concerns, voids = Action.entrants.through, Action.voids.through
        concerns.objects.bulk_create(
            concerns(action_id=each.action.pk, entrant_id=id)
            for each in drafts
            for id in sorted(each.entrants)
        )
        if voided := {id for each in drafts for id in each.voids}:
            # What those had voided must not come back to life with them gone.
            earlier = list(
                voids.objects.filter(from_action__in=voided).values_list("from_action", "to_action")
            )
            voids.objects.bulk_create(
                voids(from_action_id=each.action.pk, to_action_id=id)
                for each in drafts
                for id in sorted(each.voids | {of for by, of in earlier if by in each.voids})
            )
            Action.objects.filter(pk__in=voided | {of for _, of in earlier}).update(is_live=False)
        self.recorded += done
        return done


def action(do: Callable[Concatenate[Write, P], None]) -> Callable[Concatenate[Caller, P], list[Action]]:
    """Makes a function an action, which answers with what it recorded: the same again, for a repeat."""

    @wraps(do)
    def run(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> list[Action]:
        with transaction.atomic():
            # One action may call another, as part of the same request and under the same lock.
            outer = caller if isinstance(caller, Write) else None
            competition = caller.competition
            if outer is None:
                competition = Competition.objects.select_for_update().get(pk=competition.pk)
                if first_time := caller.already_done():
                    return first_time
            write = Write(
                caller.user, competition, caller.request_key, caller.rng, caller.is_site, do.__name__
            )
            write.phone = caller.phone
            write.correction = outer.correction if outer else None
            for name, value in kwargs.items():
                if isinstance(value, models.Model):
                    kwargs[name] = _as_it_is_now(value, competition)
            do(write, *args, **kwargs)
            if outer:
                outer.recorded += write.recorded
            elif write.recorded:
                Competition.objects.filter(pk=competition.pk).update(version=competition.version)
                # Only now is the whole change made, and whatever rolls it back takes its posts too.
                outbox.announce(competition, write.verb, write.recorded)
            return write.recorded

    return run


def even_after_the_end(do: Callable[Concatenate[Write, P], None]) -> Callable[Concatenate[Write, P], None]:
    """For an action that changes no figure. Every other is refused once a competition has ended."""

    @wraps(do)
    def run(write: Write, /, *args: P.args, **kwargs: P.kwargs) -> None:
        write.despite_the_end = True
        do(write, *args, **kwargs)

    return run


@cache
def _finder(model: type[models.Model]) -> Prepared[Any]:
    rows = model._default_manager.all()
    if joined := getattr(model, "read_with", ()):
        rows = rows.select_related(*joined)
    return Prepared(lambda id, competition: rows.filter(pk=id, competition=competition))


def _as_it_is_now(row: models.Model, competition: Competition) -> models.Model:
    """Whatever was read before the lock may be out of date."""
    fresh: models.Model | None = _finder(type(row)).first(row.pk or 0, competition.pk)
    if fresh is None:
        raise Refusal(f"That {row._meta.verbose_name} is not in {competition}, or no longer is.")
    for each in (fresh, *filter(None, fresh._state.fields_cache.values())):
        link(each, competition=competition)
    return fresh
