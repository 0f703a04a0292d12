"""What a channel is told of an event's list, on top of any league's news. Who has paid is never read here."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from uuid import UUID

from league.core.game.news import Alert, Deadline, Story
from league.core.models import Action, Competition, Topic
from league.events.actions.door import NO_SHOWS
from league.events.actions.places import MOVED_UP
from league.events.models import Event
from league.events.queries.sign_ups import SignUps
from league.season.models import Team
from league.season.queries.news import LeagueNews
from league.season.queries.season import Season

OF_THE_LIST = (
    "sign_up",
    "add_names",
    "cancel_sign_up",
    "let_in",
    "withdraw_team",
    "reinstate_team",
    MOVED_UP,
    NO_SHOWS,
)


class EventNews(LeagueNews):
    def stories(self, competition: Competition, done: Sequence[Action]) -> Iterator[Story]:
        if competition.is_event:
            for title, verbs in (("The event", ("edit_event",)), ("Who is playing", OF_THE_LIST)):
                if lines := [each.summary for each in done if each.verb in verbs]:
                    yield Story(title, lines, competition.url("sign-ups"))
        yield from super().stories(competition, done)

    def alerts(self, competition: Competition, subjects: Collection[UUID]) -> Iterator[Alert]:
        yield from super().alerts(competition, subjects)
        if competition.is_event and not competition.rounds.exists():
            yield from _moved_up(competition)

    def deadlines(self, competitions: Sequence[Competition]) -> Iterator[Deadline]:
        yield from super().deadlines(competitions)
        for event in _events(competitions):
            yield from _rosters_due(event)

    def dates_of(self, competitions: Sequence[Competition]) -> Iterator[Deadline]:
        for event in _events(competitions):
            yield from _rosters_due(event)
            if event.starts_at:
                yield Deadline(
                    competition=event.competition,
                    round_number=1,
                    key="start",
                    at=event.starts_at,
                    title="The event starts",
                    path=event.competition.get_absolute_url(),
                    owed=list,
                )


def _events(competitions: Sequence[Competition]) -> Iterable[Event]:
    events = Event.objects.filter(competition__in=[each for each in competitions if each.is_event])
    return events.select_related("competition")


def _rosters_due(event: Event) -> Iterator[Deadline]:
    if event.roster_deadline:
        yield Deadline(
            competition=event.competition,
            round_number=1,
            key="rosters",
            at=event.roster_deadline,
            title="Rosters are due",
            path=event.competition.url("sign-ups"),
            owed=partial(_rosters_owed, event.competition),
            owed_by=partial(_unready, event.competition),
        )


def _rosters_owed(competition: Competition) -> list[str]:
    listed = SignUps(Season(competition))
    if listed.has_begun or not listed.placed:
        return []
    owed = [f"{listed.season.teams[id]}: {lack}." for id, lack in listed.unready.items()]
    return ["After that, only an organiser can change a roster.", *owed]


def _unready(competition: Competition) -> Iterator[tuple[Team, str]]:
    listed = SignUps(Season(competition))
    for id, lack in () if listed.has_begun else listed.unready.items():
        yield listed.season.teams[id], f"{listed.season.teams[id]} are not ready: {lack}."


def _moved_up(competition: Competition) -> Iterator[Alert]:
    teams = Team.objects.filter(competition=competition, sign_up__has_moved_up=True)
    for team in teams.filter(withdrawal="", sign_up__is_checked_in=False):
        yield Alert(
            topic=Topic.PLACE,
            entrant=team,
            key=f"place-{team.pk}",
            title="You have a place",
            detail=f"{team} have moved up from the waiting list. If you cannot come, give the place up.",
            path=competition.url("event-sign-up"),
        )
