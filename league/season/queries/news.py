"""A league's pairings, results and deadlines, in any game."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from uuid import UUID

from league.core.game.news import Alert, Deadline, News, Piece, Story, Verdict
from league.core.models import Action, Competition
from league.season.game import game_of
from league.season.models import Match, Round
from league.season.queries import alerts
from league.season.queries.awards import handed_out
from league.season.queries.clocks import CLOCK_VERBS
from league.season.queries.doings import Doings
from league.season.queries.marks import Marks
from league.season.queries.news_page import pieces
from league.season.queries.season import Season
from league.season.queries.sections import in_sections

# The last thing that each of these records says all there is to say.
CHANGE_PAIRINGS = ("re_pair", "redraw_stage", "unpublish_round", "fixtures_changed")
AWARDING = ("give_award", "change_award", "take_back_award")


class LeagueNews(News, Doings):
    covers = "news, pairings, results and deadline reminders"

    def pieces(self, competition: Competition, *, most: int) -> Iterator[Piece]:
        return pieces(competition, most)

    def verdicts(self, competition: Competition, subjects: Collection[UUID] | None) -> Iterator[Verdict]:
        matches = competition.matches.exclude(away=None).select_related("home", "away")
        for match in matches if subjects is None else matches.filter(uuid__in=subjects):
            yield Verdict(
                subject=match.uuid,
                gist=self.gist(match) if match.has_result else "",
                occasion=match.occasion,
                told=match.told,
                path=match.get_absolute_url(),
            )

    def gist(self, match: Match) -> str:
        return f"{match.home_score} {match.away_score} {match.winner} {match.ending}"

    def stories(self, competition: Competition, done: Sequence[Action]) -> Iterator[Story]:
        present = competition.rounds.filter(status=Round.Status.PUBLISHED).last()
        if present and present.published_place in {each.place for each in done}:
            yield Story(f"{present}: pairings", list(_pairings(present)), present.get_absolute_url())
        if present and (timing := [each for each in done if each.verb in CLOCK_VERBS]):
            title = f"{present} has started" if timing[-1].verb == "start_clock" else f"{present}: the clock"
            yield Story(title, [timing[-1].summary], competition.get_absolute_url())
        if changes := [each for each in done if each.verb in CHANGE_PAIRINGS]:
            yield Story("The pairings have changed", [changes[-1].summary], competition.url("fixtures"))
        if ended := [each.summary for each in done if each.verb == "end_season" and competition.has_ended]:
            awards = [f"{prize.told}." for prize in handed_out(Season(competition))]
            yield Story("Champions and awards", [ended[-1], *awards], competition.get_absolute_url())
        if given := [each.summary for each in done if each.verb in AWARDING]:
            yield Story("Awards", given, competition.url("awards"))

    def alerts(self, competition: Competition, subjects: Collection[UUID]) -> Iterator[Alert]:
        yield from alerts.picks(competition)
        yield from alerts.of_matches(competition, subjects)

    def deadlines(self, competitions: Sequence[Competition]) -> Iterator[Deadline]:
        rounds = Round.objects.filter(competition__in=competitions).exclude(published_place=None)
        return self.deadlines_of(list(rounds.select_related("competition")))

    def dates_of(self, competitions: Sequence[Competition]) -> Iterable[Deadline]:
        """For calendars: those that belong to no round."""
        return ()

    def deadlines_of(self, rounds: Sequence[Round]) -> Iterator[Deadline]:
        for round in rounds:
            if round.deadline:
                yield Deadline(
                    competition=round.competition,
                    round_number=round.number,
                    key=results_key(round),
                    at=round.deadline,
                    title=f"{round} results are due",
                    path=round.get_absolute_url(),
                    owed=partial(_unreported, round),
                    owed_by=partial(alerts.yet_to_report, round),
                )


def _pairings(round: Round) -> Iterator[str]:
    league = round.competition
    matches = list(league.matches.filter(round=round).select_related("home", "away"))
    notes = game_of(league).rounds.notes(round, matches)
    heading, season = "", Season(league)
    for match in in_sections(season, round, matches):
        if match.section != heading:
            heading = match.section
            yield f"{heading}:"
        table = f"Table {match.table_number}: " if match.table_number else ""
        note = f" ({notes[match.pk]})" if match.pk in notes and not match.has_result else ""
        yield f"{table}{match.told}{note}"
    if round.deadline:
        yield f"Results are due by {league.tell_time(round.deadline)}."
    if not round.stage:
        yield from Marks(season).sure_so_far()


def results_key(round: Round) -> str:
    return f"results-{round.number}"


def _unreported(round: Round) -> list[str]:
    owed = [str(match) for match in alerts.unreported(round)]
    return ["Still to report:", *owed] if owed else []
