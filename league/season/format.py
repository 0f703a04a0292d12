"""Running a competition as a league, whatever its game."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from league.core.corrections.previews import Figures
from league.core.game.agenda import Agenda
from league.core.game.interface import kept_with_a_result
from league.core.game.parts import Format
from league.core.game.played import Played
from league.core.game.tasks import Matter, Task
from league.core.journal.write import Caller, Write
from league.core.models import Competition, Entrant
from league.season.actions import attendance, awards, pick_limits
from league.season.models import FORFEIT, Team
from league.season.queries import figures
from league.season.queries.calendars import CALENDARS
from league.season.queries.draft import Draft
from league.season.queries.honours import won_by
from league.season.queries.lean_season import LeanSeason, season_for
from league.season.queries.next_matches import next_matches
from league.season.queries.played import played
from league.season.queries.season import Season
from league.season.tasks import desk
from league.season.tasks.coaches import tasks, tasks_of_team


class League(Format):
    calendars = CALENDARS

    def tabs(self, caller: Caller) -> dict[str, str]:
        return {"Home": "league", "Fixtures": "fixtures", "Table": "table"}

    def organiser_links(self, competition: Competition) -> dict[str, str]:
        url = competition.url
        tables = {"Divisions": url("divisions"), "Play-off and promotion places": url("places")}
        return self._links_of_the_round(competition) | ({} if competition.has_ended else tables)

    def _links_of_the_round(self, competition: Competition) -> dict[str, str]:
        round, url = competition.rounds.opened().last(), competition.url
        if competition.has_ended:
            return {
                f"The next {competition.words.season}, or reopen this one": url("end-season"),
                "Awards": url("awards"),
            }
        if round is None:
            return {"Open round 1": url("next-round"), "Plan a round robin": url("plan")}
        if round.is_pairing:
            return {f"Pair round {round.number}": round.get_absolute_url()}
        links = {f"Pairings and dates of {round.in_full}": round.get_absolute_url()}
        if not round.stage:
            links |= {f"Open round {round.number + 1}": url("next-round"), "Plan a round robin": url("plan")}
        return links | {
            "Play-offs": url("play-offs"),
            "Awards": url("awards"),
            f"End the {competition.words.season}": url("end-season"),
        }

    def why_not_disband(self, caller: Caller, entrant: Entrant) -> str:
        if attendance.has_been_paired(Team(pk=entrant.pk)):
            return f"{entrant} have been paired, so they cannot be disbanded."
        # A top seed can skip the first stage, and so have no match yet.
        if (play_offs := Season(caller.competition).play_offs) and entrant.pk in play_offs.seeds:
            return f"{entrant} are in the play-offs, so they cannot be disbanded."
        return ""

    def reopened(self, write: Write) -> None:
        awards.call_in(write)

    def catch_up(self, competition: Competition) -> None:
        if competition.has_ended and not competition.awards.exclude(how="").exists():
            awards.hand_out(competition)

    def disbanded(self, write: Write, entrant: Entrant) -> None:
        attendance.take_out_of_the_plan(write, Team(pk=entrant.pk))

    def run_due(self, game: str, now: datetime, *, was_off: bool) -> None:
        pick_limits.run_due(game, now, was_off=was_off)

    def tasks(self, caller: Caller) -> list[Task]:
        return self.next_steps(caller, season_for(caller))

    def agenda(self, caller: Caller) -> Agenda:
        return self.agenda_in(caller, season_for(caller))

    def agenda_in(self, caller: Caller, season: Season, draft: Draft | None = None) -> Agenda:
        now = timezone.now()
        tasks = self.next_steps(caller, season, draft)
        return Agenda(
            tasks, next_matches(caller, season), self._next_deadline(season, now) if tasks else None
        )

    def agenda_of_team(self, caller: Caller, season: Season, team: Team) -> Agenda:
        now = timezone.now()
        tasks = tasks_of_team(team, season, is_theirs=caller.coaches(team))
        return Agenda(tasks, until=self._next_deadline(season, now) if tasks else None)

    def _next_deadline(self, season: Season, now: datetime) -> datetime | None:
        return min((each for each in self.deadlines(season) if each and each >= now), default=None)

    def deadlines(self, season: Season) -> list[datetime | None]:
        """Those that change someone's tasks as they pass, with no action."""
        return [match.due_by for match in season.at_hand if not match.has_result]

    def next_steps(self, caller: Caller, season: Season, draft: Draft | None = None) -> list[Task]:
        """For a page that has read the season already."""
        return tasks(caller, season, draft)

    def desk(self, competition: Competition) -> Iterable[Matter]:
        return self.matters(LeanSeason(competition))

    def matters(self, season: Season) -> Iterable[Matter]:
        return desk.matters(season)

    def figures(self, competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
        return figures.figures(Season(competition), entrants, subject)

    def occasions(self, competition: Competition, subjects: Collection[UUID]) -> dict[UUID | None, str]:
        matches = competition.matches.filter(uuid__in=subjects).select_related("round")
        return {each.uuid: each.occasion.lower() for each in matches}

    def played(self, competitions: Sequence[Competition]) -> list[Played]:
        return played(competitions)

    def honours(self, entrants: Sequence[Entrant]) -> dict[int, list[str]]:
        return won_by(entrants)

    def table_figures(self, competition: Competition) -> Figures:
        return figures.of_the_table(Season(competition))

    def recount(self, write: Write) -> int:
        rules = kept_with_a_result(write.competition)
        played = write.competition.matches.filter(has_result=True).exclude(away=None).exclude(ending=FORFEIT)
        return played.exclude(rules=rules).update(rules=rules)
