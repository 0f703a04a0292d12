"""Running a competition as a one-day event, if it is one, and otherwise as a league."""

from collections.abc import Iterable
from datetime import datetime

from league.core.game.tasks import Matter, Task
from league.core.journal.write import Caller, Write
from league.core.models import Competition, Entrant
from league.events.actions import details, places, signing_up
from league.events.queries.sign_ups import SignUps, on_the_page
from league.events.tasks.organisers import matters
from league.events.tasks.players import tasks
from league.season.format import League
from league.season.queries.draft import Draft
from league.season.queries.season import Season


class LeagueOrEvent(League):
    def tabs(self, caller: Caller) -> dict[str, str]:
        if not caller.competition.is_event:
            return super().tabs(caller)
        return super().tabs(caller) | {"Players": "door" if caller.is_organiser else "sign-ups"}

    def organiser_links(self, competition: Competition) -> dict[str, str]:
        links, url = super().organiser_links(competition), competition.url
        if not competition.is_event:
            return links
        own = {"Players and check-in": url("door"), "Date, places and rounds": url("event-details")}
        return own | {label: address for label, address in links.items() if address != url("plan")}

    def matters(self, season: Season) -> Iterable[Matter]:
        own = matters(SignUps(season)) if season.league.is_event else ()
        return [*super().matters(season), *own]

    def next_steps(self, caller: Caller, season: Season, draft: Draft | None = None) -> list[Task]:
        return (tasks if season.league.is_event else super().next_steps)(caller, season, draft)

    def deadlines(self, season: Season) -> list[datetime | None]:
        own = [on_the_page(season).event.roster_deadline] if season.league.is_event else []
        return [*super().deadlines(season), *own]

    def entered(self, write: Write, entrant: Entrant) -> None:
        if write.competition.is_event:
            places.list_entrant(write, entrant)

    def entrants_changed(self, write: Write) -> None:
        if write.competition.is_event:
            places.follow_the_list(write)

    def followed(self, caller: Caller, last: Competition) -> None:
        if last.is_event:
            details.follow_on(caller, last)

    def disbanded(self, write: Write, entrant: Entrant) -> None:
        super().disbanded(write, entrant)
        if write.competition.is_event:
            signing_up.unlist(write, entrant.pk)
