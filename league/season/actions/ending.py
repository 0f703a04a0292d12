"""Ending a season, and starting the next from it."""

from collections.abc import Mapping
from copy import copy

from league.core.competitions.creating import create_competition, crown
from league.core.journal.action import action, even_after_the_end
from league.core.journal.sync import sync_books
from league.core.journal.write import Caller, Write
from league.core.models import Competition, Membership
from league.core.pictures.storing import carry_pictures, carry_shown
from league.core.writing import about
from league.season.actions.awards import hand_out
from league.season.actions.placing import divisions_of_one
from league.season.actions.play_offs import conflicts
from league.season.actions.rounds import close_round
from league.season.game import game_of
from league.season.models import Division, Team
from league.season.queries.placings import contested, in_order, qualifiers
from league.season.queries.season import Season
from league.season.queries.zones import is_a_ladder
from rules.refusal import Refusal


def why_not_end(season: Season) -> str:
    if season.round is None:
        return "No round has been played yet."
    if season.round.is_pairing:
        return f"{season.round} is being paired. Publish it or cancel it first."
    if season.play_offs and not season.bracket[-1][0].is_over:
        return "The final has not been decided yet."
    return ""


def contenders(season: Season) -> list[Team]:
    """The final's winner, or else the top of the table. If there are several, the organiser chooses.

    Where teams go up and down, the top division's table decides. Other divisions may be each other's equals.
    """
    if season.play_offs and (winner := season.bracket[-1][0].winner):
        return [season.teams[winner]]
    if season.play_offs:
        return qualifiers(season) or [team for team, _ in season.table]
    leaders = [
        team
        for table in contested(season)[: 1 if is_a_ladder(season) else None]
        for team in in_order(table)[0]
    ]
    return leaders or [team for team, line in season.table if line.position == 1]


@action("end_season")
def end_season(
    write: Write, *, champion: Team, despite_unfinished: bool = False, as_played: bool = False
) -> None:
    """`as_played` rules that play-off matches stand, though a correction has changed who went through."""
    write.require_organiser()
    season = Season(write.competition)
    if reason := why_not_end(season):
        raise Refusal(reason)
    if told := " ".join(why for _, why in conflicts(season)):
        if not as_played:
            raise Refusal(f"{told} Put that right first, or rule that the play-offs stand as played.")
        write.record(f"Ruled that the play-offs stand as played. {told}")
    close_round(
        write, season, before=len(season.rounds) + 1, despite_unfinished=despite_unfinished, is_the_last=True
    )
    if champion not in contenders(season):
        raise Refusal(f"{champion} have not won the season. Load the page again to see who has.")
    crown(write, champion)
    hand_out(write.competition)


@action("start_next_season")
@even_after_the_end
def start_next_season(
    write: Write,
    *,
    name: str,
    carried: Mapping[Team, bool],
    moved: Mapping[Team, Division | None] | None = None,
) -> None:
    """Each team in `carried` comes along: as it stands if that says so, and otherwise starting fresh.

    It stays in its division unless `moved` names another of this season's.
    """
    write.require_organiser()
    last = write.competition
    if not last.has_ended:
        raise Refusal("End this season first.")
    if following := Competition.objects.filter(previous=last).first():
        raise Refusal(f"The next season has begun already: {following}.")
    teams = Season(last).teams
    if any(team.pk not in teams for team in carried):
        raise Refusal(f"Only the teams of {last} can come along.")
    placing = {team: (moved or {}).get(team, teams[team.pk].division) for team in carried}
    _require_sound_divisions(last, placing)
    league = create_competition(
        write.user,
        game=last.game,
        name=name,
        is_public=last.is_public,
        is_event=last.is_event,
        is_demo=last.is_demo,
        time_zone=last.time_zone,
        previous=last,
    )
    league.opponents_may_act = last.opponents_may_act
    vars(league).update(last.places)
    league.save(update_fields=["opponents_may_act", *last.places])
    carry_pictures(last, league, {})
    divisions: dict[Division | None, Division] = {
        each: _copied(each, league) for each in last.divisions.all()
    }
    Membership.objects.bulk_create(
        Membership(competition=league, user_id=each.user_id, is_organiser=each.is_organiser)
        for each in last.memberships.exclude(user=write.user)
    )
    for team, is_carried in carried.items():
        bring_along(
            Caller(write.user, league, rng=write.rng, is_site=write.is_site),
            team=team.pk,
            is_carried=is_carried,
            division=divisions.get(placing[team]),
        )
    about.carry_over(last, league)
    for entrant in league.entrants.exclude(story=""):
        entrant.story = carry_shown(entrant.story, last, league)
        entrant.save(update_fields=["story"])
    game_of(league).format.followed(Caller(write.user, league, is_site=write.is_site), last)
    write.record(f"Started the next {last.words.season}.")


def _copied(division: Division, league: Competition) -> Division:
    new = copy(division)
    new.pk, new.competition = None, league
    new.save()
    return new


def _require_sound_divisions(last: Competition, placing: Mapping[Team, Division | None]) -> None:
    divisions = list(last.divisions.all())
    if not {*placing.values()} <= {*divisions, None}:
        raise Refusal(f"Only the divisions of {last} can be chosen.")
    coming = [Team(name=team.name, division=to) for team, to in placing.items() if not team.is_house]
    if alone := divisions_of_one(coming, divisions):
        raise Refusal(" ".join(alone.values()))


@action("bring_along")
def bring_along(write: Write, *, team: int, is_carried: bool, division: Division | None = None) -> None:
    write.require_organiser()
    old = Team.objects.get(pk=team, competition=write.competition.previous)
    same = ("slug", "name", "colour", "coach_id", "coach_label", "opponent_may_act", "is_house", "type_name")
    new = Team.objects.create(
        competition=write.competition,
        previous=old,
        division=division,
        **{name: getattr(old, name) for name in (*same, "own_initials", "motto", "story")},
    )
    game = game_of(write.competition)
    game.format.entered(write, new)
    how = "carried on from" if is_carried else "started fresh after"
    last = "the last event" if write.competition.is_event else "last season"
    done = write.record(f"{new} {how} {last}{_tell_move(old.division, division)}.", new)
    game.rosters.carry_over(write, done, old=old, new=new, is_carried=is_carried)
    sync_books(write)
    # Each has a new key in the new season, but the same shirt and name.
    keys = {called: key for key, called in game.players_of(new).items()} if is_carried else {}
    carry_pictures(
        old, new, {key: keys[called] for key, called in game.players_of(old).items() if called in keys}
    )


def _tell_move(was: Division | None, now: Division | None) -> str:
    if was and now and was.level != now.level:
        return f", and went {'up' if now.level < was.level else 'down'} to {now}"
    return f", in {now}" if now else ""
