"""What a league puts on the organiser's desk."""

from collections.abc import Iterator

from league.core.games import Button, Matter, Pile
from league.season.draft import draft_of
from league.season.models import Match, Round, Team, game_of
from league.season.play_offs import ties_to_redraw
from league.season.season import Season
from rules import words


def matters(season: Season) -> Iterator[Matter]:
    for match in season.disputed:
        buttons = [
            Button("Correct it", match.url("report")),
            Button("Let it stand", match.url("uphold"), {"seen": match.version}),
        ]
        detail = f"{match.occasion}: {match.told}. They say: “{match.dispute}”"
        title = f"{match.disputed_by} dispute a report"
        yield Matter(Pile.DISPUTED, title, detail, buttons)
    yield from map(_unfinished, season.unfinished_matches)
    for team in season.unfinished_teams:
        yield Matter(
            Pile.HALF_FINISHED,
            team.name,
            f"{team.due}.",
            [Button("Take the steps", team.steps_url), _roll_for(team)],
        )
    if season.round:
        yield from _of_the_round(season, season.round)
    if published := season.published_round:
        yield from game_of(season.league).matters_in(published)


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
    elif round.stage:
        if ties_to_redraw(season):
            detail = "A correction has changed who went through."
            yield Matter(
                Pile.HALF_FINISHED,
                str(round),
                detail,
                [Button("Pair it from the bracket", round.url("re-pair"), {})],
            )
    elif round.status == Round.Status.PUBLISHED and any(
        each.may_be_re_paired for each in season.matches_in(round)
    ):
        for team in season.resting_in(round):
            if team.pk not in round.absent:
                detail = f"They have no match in {round.in_full}. Otherwise they start in the next."
                yield Matter(Pile.MISSING, team.name, detail, [Button("Pair them", round.url("re-pair"))])
