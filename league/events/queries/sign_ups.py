"""An event's list as it stands, read once for a page or an action."""

from functools import cached_property

from league.core.accounts import links
from league.core.competitions.entrants import MOST_ENTRANTS
from league.core.journal.write import Caller
from league.core.models import Link
from league.events.game import game_of
from league.events.models import Event, SignUp
from league.events.queries.facts import event_of, rounds_to_play
from league.season.queries.season import Season

Status = SignUp.Status


class SignUps:
    def __init__(self, season: Season) -> None:
        self.season, self.competition = season, season.league

    @cached_property
    def event(self) -> Event:
        return event_of(self.competition)

    @cached_property
    def all(self) -> list[SignUp]:
        """First come, first."""
        teams = self.season.teams
        rows = self.competition.sign_ups.select_related("member__user")
        # A write may land between the two queries.
        found = [each for each in rows if each.team_id is None or each.team_id in teams]
        for each in found:
            each.team = teams.get(each.team_id or 0)
        return found

    def _that_are(self, status: Status) -> list[SignUp]:
        return [each for each in self.all if each.status == status]

    @cached_property
    def placed(self) -> list[SignUp]:
        return self._that_are(Status.PLACED)

    @cached_property
    def waiting(self) -> list[SignUp]:
        return self._that_are(Status.WAITING)

    @cached_property
    def no_shows(self) -> list[SignUp]:
        return self._that_are(Status.NO_SHOW)

    @cached_property
    def dropped_out(self) -> list[SignUp]:
        return self._that_are(Status.DROPPED_OUT)

    @property
    def checked_in(self) -> list[SignUp]:
        """Of those who have a place."""
        return [each for each in self.placed if each.is_checked_in]

    def of(self, caller: Caller) -> list[SignUp]:
        return [each for each in self.all if caller.user and each.coach_id == caller.user.pk]

    @cached_property
    def link(self) -> Link | None:
        """Sign-up is open for as long as there is one."""
        return links.unexpired().filter(competition=self.competition, purpose=Link.Purpose.INVITATION).first()

    def is_open_to(self, caller: Caller) -> bool:
        return caller.is_organiser or self.link is not None

    def position(self, sign_up: SignUp) -> int | None:
        """On the waiting list, from 1."""
        return self.waiting.index(sign_up) + 1 if sign_up in self.waiting else None

    @property
    def names(self) -> set[str]:
        """Case-folded."""
        return {str(each).casefold() for each in self.all}

    @property
    def taken(self) -> int:
        """A house team only makes up an odd number, so it takes nobody's place."""
        return len(self.season.contenders)

    @property
    def is_full(self) -> bool:
        return self.event.cap is not None and self.taken >= self.event.cap

    @property
    def room(self) -> int:
        """How many more teams it can take."""
        most = MOST_ENTRANTS - len(self.season.teams)
        return max(0, most if self.event.cap is None else min(most, self.event.cap - self.taken))

    @property
    def has_begun(self) -> bool:
        """From the draw of round 1, even if that is cancelled, only those at the door are given places."""
        return bool(self.season.rounds or self.no_shows)

    @property
    def rounds(self) -> int:
        """A drop-out does not shorten the event. Until the draw, it is expected to fill."""
        teams = len(self.season.teams) - len(self.season.off_table)
        if not self.season.rounds:
            teams = self.event.cap or (MOST_ENTRANTS if game_of(self.competition).event_rounds else teams)
        return rounds_to_play(self.event, teams=teams)

    @property
    def are_rounds_known(self) -> bool:
        event = self.event
        return bool(self.season.rounds or event.rounds or event.cap or game_of(self.competition).event_rounds)

    @cached_property
    def unready(self) -> dict[int, str]:
        return game_of(self.competition).event_teams.unready(self.season.contenders)

    @cached_property
    def left_out(self) -> list[SignUp]:
        """Who would miss round 1, if it were drawn now. If nobody has checked in, everyone plays."""
        if not any(each.is_checked_in for each in self.all):
            return []
        return [
            each for each in self.placed if not (each.is_checked_in or (each.team and each.team.is_house))
        ]

    @cached_property
    def stepping_in(self) -> list[SignUp]:
        """Who would take their places: those at the door who missed an earlier draw, or are waiting."""
        back = [each for each in self.no_shows if each.is_checked_in]
        new = [each for each in self.waiting if each.is_checked_in][: MOST_ENTRANTS - len(self.season.teams)]
        cap = self.event.cap or MOST_ENTRANTS
        return [*back, *new][: cap - self.taken + len(self.left_out)]

    @property
    def to_play(self) -> int:
        """How many round 1 would be drawn among."""
        return len(self.placed) - len(self.left_out) + len(self.stepping_in)


def sign_ups_of(caller: Caller) -> SignUps:
    return SignUps(Season(caller.competition))


def on_the_page(season: Season) -> SignUps:
    """The next steps and the overview both need them, so they are kept with the season that both have."""
    listed: SignUps = season.shown.setdefault(SignUps, SignUps(season))
    return listed
