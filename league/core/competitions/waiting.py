"""What waits for one person in all their competitions. Every page counts it, so it is cached."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from hashlib import sha256

from django.core.cache import cache
from django.db.models import F, FilteredRelation, OuterRef, Q, Subquery
from django.utils import timezone

from league.core.game.agenda import Agenda
from league.core.game.interface import game_of
from league.core.journal.write import Caller
from league.core.models import Action, Competition, Entrant, Membership, User

KEPT_SECONDS = 24 * 60 * 60
LAST_ACTION = Action.objects.filter(competition=OuterRef("competition")).order_by("-id").values("at")[:1]
COACHED = Q(competition__entrants__coach=F("user"), competition__entrants__is_disbanded=False)
# Every page asks this. It is slow to build, so each use filters it.
PARTS = Membership.objects.annotate(
    theirs=FilteredRelation("competition__entrants", condition=COACHED), last=Subquery(LAST_ACTION)
).values_list(
    *("competition", "competition__slug", "competition__version", "last", "is_organiser"),
    *("competition__champion", "competition__is_listed", "theirs__slug"),
)


@dataclass(frozen=True)
class Part:
    """One person's part in one competition, as it stands. All of it goes into the cache's key.

    Every change is an action, and so raises the version. A restore can bring an id and a version round again,
    but not the moment of the last action.
    """

    user_id: int
    competition_id: int
    slug: str
    version: int
    last_action_at: datetime | None
    is_organiser: bool
    is_site_admin: bool
    is_running: bool
    # The slugs of their teams or armies.
    entrants: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"agenda-{sha256(repr(self).encode()).hexdigest()}"


class Waiting:
    """Read once for a page. With nothing changed, that is one query, however many competitions there are."""

    def __init__(self, user: User | None) -> None:
        self.user = user

    @cached_property
    def parts(self) -> dict[int, Part]:
        """By the competition's id."""
        if self.user is None:
            return {}
        rows = PARTS.filter(user=self.user)
        entrants: dict[int, list[str]] = defaultdict(list)
        parts = {}
        for id, slug, version, last, organises, champion, is_listed, entrant in rows:
            entrants[id] += [entrant] if entrant else []
            roles, is_running = (organises, self.user.is_superuser), is_listed and champion is None
            slugs = tuple(sorted(entrants[id]))
            parts[id] = Part(self.user.pk, id, slug, version, last, *roles, is_running, slugs)
        return parts

    @cached_property
    def agendas(self) -> dict[int, Agenda]:
        """By the competition's id, for those that are running."""
        keys = {id: part.key for id, part in self.parts.items() if part.is_running}
        kept = cache.get_many(keys.values())
        found = {id: kept[key] for id, key in keys.items() if key in kept and _still_holds(kept[key])}
        missing = keys.keys() - found.keys()
        return found | dict(self._work_out(missing)) if missing else found

    @property
    def count(self) -> int:
        return sum(task.is_owed for agenda in self.agendas.values() for task in agenda.tasks)

    def agenda_in(
        self, competition: Competition, work_out: Callable[[], Agenda], *, of: Entrant | None = None
    ) -> Agenda:
        """For a page that shows their agenda, or that `of` one team, and has the rows to work it out from."""
        part = self.parts.get(competition.pk)
        if not (part and part.is_running and part.version == competition.version):
            return work_out()
        key = f"{part.key}-{of.pk}" if of else part.key
        agenda: Agenda | None = cache.get(key)
        if agenda is None or not _still_holds(agenda):
            agenda = work_out()
            cache.set(key, agenda, KEPT_SECONDS)
        return agenda

    def _work_out(self, ids: set[int]) -> Iterable[tuple[int, Agenda]]:
        for member in Membership.objects.filter(user=self.user, competition__in=ids).select_related(
            "competition"
        ):
            competition = member.competition
            caller = Caller(self.user, competition)
            caller.membership = member
            with timezone.override(competition.time_zone):
                agenda = self.agenda_in(competition, partial(game_of(competition).format.agenda, caller))
            yield competition.pk, agenda


def _still_holds(agenda: Agenda) -> bool:
    return agenda.until is None or timezone.now() < agenda.until
