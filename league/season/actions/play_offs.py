"""Seeded play-offs. Each stage is a round, which the bracket pairs and which is published at once."""

from collections.abc import Sequence

from league.core.journal.action import action
from league.core.journal.write import Write
from league.season.actions.attendance import forfeit_for_the_withdrawn
from league.season.actions.pairings import fixture
from league.season.actions.rounds import close_round, publish
from league.season.actions.schedule import cut_plan_short
from league.season.models import Match, PlayOffs, Round, Team
from league.season.queries.placings import qualifiers
from league.season.queries.season import Season, teams_in
from rules import words
from rules.bracket import FINAL, Tie, bracket
from rules.refusal import Refusal


@action("start_play_offs")
def start_play_offs(
    write: Write, *, seeds: Sequence[Team], third_place: bool, number: int, despite_unfinished: bool = False
) -> None:
    """Any planned rounds are dropped. `number` is the round that the organiser took to be next."""
    write.require_organiser()
    season, ids = Season(write.competition), [team.pk for team in seeds]
    if season.play_offs:
        raise Refusal("The play-offs have begun already.")
    if third_place and len(ids) < 4:
        raise Refusal("A third-place match takes two beaten semi-finalists, so it needs four teams or more.")
    if len(ids) < 2 or len(set(ids)) < len(ids) or not set(seeds) <= set(qualifiers(season)):
        raise Refusal(
            "Play-offs take two or more different teams that are on the table and have not withdrawn."
        )
    close_round(write, season, before=number, despite_unfinished=despite_unfinished)
    cut_plan_short(write)
    PlayOffs.objects.update_or_create(
        competition=write.competition, defaults={"seeds": ids, "third_place": third_place}
    )
    write.record(f"The play-offs began, seeded in this order: {words.listed(seeds)}.", *seeds)
    _open_stage(write, bracket(ids, {}, third_place=third_place)[0], write.competition.rounds.count() + 1)


def next_stage(season: Season) -> list[Tie]:
    """Empty once the last has been opened. A stage that forfeits have emptied is passed over."""
    later = (ties for ties in season.bracket if season.round and ties[0].stage < season.round.stage)
    return next((ties for ties in later if not all(tie.is_over for tie in ties)), [])


@action("open_next_stage")
def open_next_stage(write: Write, *, number: int) -> None:
    write.require_organiser()
    season = Season(write.competition)
    if not (ties := next_stage(season)):
        raise Refusal("The play-offs have no stage left to open.")
    if waiting := season.undecided_ties:
        raise Refusal(f"{words.listed(waiting)} must be decided first.")
    if not all(tie.is_set for tie in ties):
        raise Refusal(
            "A correction has changed who plays in this stage. Pair it again from the bracket first."
        )
    close_round(write, season, before=number, despite_unfinished=True)
    _open_stage(write, ties, number)


def _open_stage(write: Write, ties: Sequence[Tie], number: int) -> None:
    round = write.competition.rounds.create(number=number, stage=ties[0].stage, method=Round.Method.BY_HAND)
    season = Season(write.competition)
    matches = Match.objects.bulk_create(match_for(season, round, tie) for tie in ties if tie.needs_a_match)
    teams = teams_in(matches)
    publish(write, round, [team for team in teams if not team.withdrawal])
    for team in teams:
        if team.withdrawal:
            forfeit_for_the_withdrawn(write, team)


def match_for(season: Season, round: Round, tie: Tie) -> Match:
    home, away = (season.teams[id] for id in tie.due)
    return fixture(round, home, away, slot=tie.slot)


def doubtful_ties(season: Season) -> list[Tie]:
    """Those whose teams the earlier results have changed, or do not decide yet."""
    return [tie for ties in season.bracket for tie in ties if tie.is_outdated or not tie.is_set]


def conflicts(season: Season) -> list[tuple[Match, str]]:
    """Each match played or begun by teams whom the earlier results no longer send there, and why."""
    found = []
    for tie in doubtful_ties(season):
        if (match := season.match_of(tie)) and (match.has_result or match.has_kicked_off):
            due = words.listed(season.teams[id] for id in tie.due) or "nobody"
            now = (
                f"the bracket now sends {due} there"
                if tie.is_set
                else "a match that leads to it has no result now"
            )
            as_what = f"{'the' if tie.stage == FINAL else 'a'} {match.occasion.lower()}"
            did = "was played" if match.has_result else "has kicked off"
            found.append((match, f"{match} {did} as {as_what}, but {now}."))
    return found


def ties_to_redraw(season: Season) -> list[Tie]:
    """Those of the present stage that a correction has changed, and that have not been played."""
    return [
        tie
        for ties in season.bracket
        for tie in ties
        if season.round and tie.stage == season.round.stage and (tie.needs_a_match or tie.is_outdated)
        if (match := season.match_of(tie)) is None or match.may_be_re_paired
    ]


def in_the_way(season: Season) -> list[Team]:
    """Those due in a tie to redraw, who have played another match of its stage."""
    if not (season.round and (ties := ties_to_redraw(season))):
        return []
    dropped = [season.match_of(tie) for tie in ties]
    staying = teams_in(match for match in season.matches_in(season.round) if match not in dropped)
    due = (season.teams[id] for tie in ties if len(tie.due) == 2 for id in tie.due)
    return [team for team in due if team in staying]


def may_redraw(season: Season) -> bool:
    return bool(ties_to_redraw(season)) and not in_the_way(season)
