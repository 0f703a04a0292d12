"""Gathering the facts from which a match is told."""

from dataclasses import dataclass, replace
from uuid import UUID

from league.core.journal.scoresheets import taps_of
from league.core.journal.stored_json import from_json
from league.core.models import Entry
from league.dreadball.queries.content import settings_from
from league.dreadball.queries.matches import MatchFacts
from league.season.models import Match, Team
from rules.dreadball import match_story as rules
from rules.dreadball.entries import Advanced, Awarded, AwardedToHire
from rules.dreadball.match_events import passages
from rules.dreadball.report import Report
from rules.dreadball.scoresheet import RUSHES, Scoreboard, Tap
from rules.match_story import MatchStory, both_scores
from rules.results import Result


def story_of(match: Match, facts: MatchFacts) -> MatchStory:
    report = facts.report or Report()
    may_have_taps = match.has_kicked_off and (report.every_strike or not match.has_result)
    log = from_json(taps_of(match.uuid), list[Tap]) if may_have_taps else []
    if (result := match.result) is None:
        return _so_far(facts, log) if match.has_kicked_off else match.bare_story
    settings = settings_from(match.settings)
    kept_rankings = match.has_kicked_off and match.competition.plays.has_steps and not match.is_imported
    return MatchStory(
        rules.headline(result, settings, facts.report),
        rules.sentences(
            result,
            report,
            teams={side: team.name for side, team in match.teams.items()},
            players=rules.player_names(facts.line_ups),
            settings=settings,
            rankings={side: each.ranking for side, each in facts.line_ups.items()} if kept_rankings else None,
        ),
        passages(report, facts.line_ups, log),
    )


def _so_far(facts: MatchFacts, log: list[Tap]) -> MatchStory:
    board = Scoreboard(facts.line_ups, facts.settings, log)
    score = Result(board.benches["home"].score, board.benches["away"].score, None)
    story = MatchStory(both_scores(score), passages=passages(board.report(), facts.line_ups, log))
    if board.is_over:
        return replace(story, so_far="Not yet reported")
    if board.is_sudden_death:
        return replace(story, so_far="Sudden death")
    # Until a rush is ended, they may be counting on the board.
    return replace(story, so_far=f"Rush {board.rush} of {RUSHES}" * (board.rush > 1))


@dataclass(frozen=True)
class ManOfTheMatch:
    """A hire has no `player`. `rank` is one that the player reached after this match."""

    team: Team
    name: str
    player: UUID | None = None
    xp: int = 0
    rank: int | None = None


def men_of_the_match(match: Match, facts: MatchFacts) -> list[ManOfTheMatch]:
    """One for each team that has drawn theirs. From the books, so an undo takes one away."""
    if not (match.has_details and match.competition.plays.has_steps):
        return []
    rows = Entry.objects.filter(
        entrant__in=[match.home_id, match.away_id],
        kind__in=[Awarded.kind, AwardedToHire.kind, Advanced.kind],
        action__is_live=True,
        data__match=str(match.uuid),
    ).values_list("entrant", "kind", "data")
    advances = [from_json(data, Advanced) for _, kind, data in rows if kind == Advanced.kind]
    names, found = rules.player_names(facts.line_ups), []
    for team in match.teams.values():
        for entrant, kind, data in rows:
            if (entrant, kind) == (team.pk, AwardedToHire.kind):
                found.append(ManOfTheMatch(team, from_json(data, AwardedToHire).name))
            elif (entrant, kind) == (team.pk, Awarded.kind):
                award = from_json(data, Awarded)
                ranks = [each.advancement.rank for each in advances if each.player == award.player]
                name = names.get(award.player, "A player")
                found.append(ManOfTheMatch(team, name, award.player, award.xp, max(ranks, default=None)))
    return found
