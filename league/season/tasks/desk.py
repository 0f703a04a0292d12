"""What a league puts on the organiser's desk."""

from collections.abc import Iterator
from math import inf

from league.core.game.tasks import Button, Matter, Pile
from league.season.game import game_of
from league.season.models import Match, Round, Team
from league.season.queries.draft import draft_of
from league.season.queries.season import Season
from league.season.tasks import divisions
from league.season.tasks.play_off_repairs import in_doubt, repairs
from rules import words


def matters(season: Season) -> Iterator[Matter]:
    for match in season.disputed:
        buttons = [
            Button("Correct it", match.url("report")),
            Button("Let it stand", match.url("uphold"), {"seen": match.version}),
        ]
        detail = f"{match.occasion}: {match.told}. They say: “{match.dispute}”"
        if match.changed_since_dispute:
            detail += " The report has been changed since, and they have been asked to check it."
        title = f"{match.disputed_by} dispute a report"
        yield Matter(Pile.DISPUTED, title, detail, buttons)
    yield from repairs(season)
    yield from divisions.matters(season)
    doubtful = in_doubt(season)
    yield from (_unfinished(match) for match in season.unfinished_matches if match not in doubtful)
    for team in season.unfinished_teams:
        yield Matter(
            Pile.HALF_FINISHED,
            team.name,
            f"{team.due}.",
            [Button("Take the steps", team.steps_url), _roll_for(team)],
        )
    if season.round and not season.round.stage:
        yield from _of_the_round(season, season.round)
    if published := season.published_round:
        yield from game_of(season.league).rounds.matters(published)


def _roll_for(team: Team) -> Button:
    return Button("Let the app roll", team.competition.url("roll-for-teams"), {"team": team.pk})


def _unfinished(match: Match) -> Matter:
    title, report, round = f"{match.occasion}: {match}", match.url("report"), match.round
    if match.is_walkover:
        (team,) = match.engaged
        return Matter(
            Pile.HALF_FINISHED,
            title,
            f"{team} have still to collect.",
            [Button("Collect", report), _roll_for(team)],
        )
    if match.has_result:
        return Matter(
            Pile.HALF_FINISHED, title, "It has a result, but no details.", [Button("Add details", report)]
        )
    pile, said = Pile.MISSING, ["It has no result."]
    if match.agreed_time:
        said.append(f"They agreed on {match.competition.tell_time(match.agreed_time)}.")
    if match.due_by:
        when = "then" if match.is_put_off else match.competition.tell_time(match.due_by)
        said.append(f"It {'was' if match.is_overdue else 'is'} due by {when}.")
    is_left_behind = (
        round and round.status == Round.Status.CLOSED and not (round.deadline or match.agreed_time)
    )
    if match.is_overdue or is_left_behind:
        pile = Pile.OVERDUE
        said += ["Its round has closed."] if is_left_behind else []
    buttons = [
        Button("Report it", report),
        Button("Forfeit, or set a time", f"{match.get_absolute_url()}?settle"),
    ]
    return Matter(pile, title, " ".join(said), buttons)


def _of_the_round(season: Season, round: Round) -> Iterator[Matter]:
    if round.is_pairing:
        draft = draft_of(season, round)
        detail = (
            f"{words.count(len(draft.unpaired), 'team')} to pair."
            if draft.unpaired
            else "It is ready to publish."
        )
        button = Button("Pair it" if draft.unpaired else "Check and publish", round.get_absolute_url())
        yield Matter(Pile.HALF_FINISHED, f"{round} is a draft", detail, [button])
    elif round.status == Round.Status.PUBLISHED and any(
        each.may_be_re_paired for each in season.matches_in(round)
    ):
        yield from _left_without_a_match(season, round)
        for team in season.resting_in(round):
            if team.pk not in round.absent and season.pool_of(team):
                detail = f"They have no match in {round.in_full}. Otherwise they start in the next."
                yield Matter(Pile.MISSING, team.name, detail, [Button("Pair them", round.url("re-pair"))])


def _left_without_a_match(season: Season, round: Round) -> Iterator[Matter]:
    """A forfeit by a team that is struck out gives nothing, so its winner is better off playing anyone."""
    matches = season.matches_in(round)
    stranded = [each for each in matches if each.by_withdrawal and each.is_struck_out and each.engaged]
    if not stranded:
        return
    byes = [each for each in matches if each.is_bye and not each.home.withdrawal]
    idle = {match.engaged[0]: match for match in (*stranded, *byes)}
    most_meetings = (round.cycles or season.cycle) if round.method == Round.Method.ROUND_ROBIN else inf
    for team in [match.engaged[0] for match in stranded]:
        own = idle.pop(team, None)
        met = {
            other: season.record.met(team.pk, other.pk)
            for other in idle
            if other.division_id == team.division_id
        }
        if own is None or not met or met[rival := min(met, key=met.__getitem__)] >= most_meetings:
            continue
        theirs = idle.pop(rival)
        detail = (
            f"They get nothing from {round.in_full}, since {own.opponent_of(team)} are struck out. "
            f"{rival} {'have the bye' if theirs.is_bye else 'are in the same position'}."
        )
        if met[rival]:
            detail += f" The two have met {words.times(met[rival])}."
        buttons = [
            Button(f"Pair them with {rival}", round.url("re-pair"), {"home": team.pk, "away": rival.pk})
        ]
        if collected := [match for match in (own, theirs) if match.has_kicked_off]:
            detail += " To pair them, first take back what has been collected."
            buttons = [Button(f"Open {match}", match.get_absolute_url()) for match in collected]
        yield Matter(Pile.MISSING, team.name, detail, buttons)
