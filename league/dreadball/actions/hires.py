"""A team's bonus, and playing or having played without more hires."""

from django.db.models import Q

from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.core.text import clean_note
from league.dreadball.actions.leaving import leave_auction, put_back
from league.dreadball.models import Purse
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import market_of
from league.season.actions.results import require_reporter
from league.season.models import Match, Team
from rules.refusal import Refusal

MOST_BONUS = 10_000
NOT_THEIR_WORD = "Only whoever said so, or an organiser, can take that back."


def may_hire_for(caller: Caller, match: Match, team: Team) -> bool:
    """Where one phone does for both teams, it does before the match too. Bids are never included."""
    return caller.may_act_for(team) or caller.may_stand_in_for(team, opponent=match.opponent_of(team))


@action("waive_hires")
def waive_hires(write: Write, *, match: Match, agree: bool = True) -> None:
    """For each team that the caller may hire for. Once both agree they are out, and keep whom they have."""
    teams = [team for team in match.teams.values() if may_hire_for(write, match, team)]
    write.require(bool(teams), "Only a coach in this match, or an organiser, can do that.")
    before, _ = require_purse(write, match, teams[0])
    if match.has_result:
        raise Refusal(before.why_out(teams[0]))
    if said := before.tell_played(teams[0].pk):
        raise Refusal(f"{said} {NOT_THEIR_WORD}")
    if not agree:
        _wait_after_all(write, before, match)
        return
    leading = {team: before.leading(team.pk) for team in match.teams.values()}
    for team in teams:
        market, purse = require_purse(write, match, team)
        if not purse.waives:
            purse.waives = True
            purse.save(update_fields=["waives"])
            write.record(f"{team} will play at once, without more hires.", acting_for=team)
    for team, led in leading.items():
        if led and market.is_waived(team.pk):
            raise Refusal(f"{team} lead the bidding for {next(iter(led))}, so that lot must close first.")


def may_wait_for(caller: Caller, market: Market, match: Match) -> list[Team]:
    """Whose agreement to play at once the caller would take back. An organiser's own comes first."""
    agreed = [
        team
        for team in match.teams.values()
        if market.purses[team.pk].waives and may_hire_for(caller, match, team)
    ]
    own = [team for team in agreed if caller.coaches(team) or _has_agreed_for(caller, team)]
    return own or (agreed if caller.is_organiser else [])


def _has_agreed_for(caller: Caller, team: Team) -> bool:
    latest = team.actions.filter(verb="waive_hires").last()
    return bool(latest and caller.user and latest.actor_id == caller.user.pk)


def _wait_after_all(write: Write, market: Market, match: Match) -> None:
    """A team that left on its own word stays out, so that its maximums do not start spending unasked."""
    teams = may_wait_for(write, market, match)
    write.require_seen(Q(verb="waive_hires", entrants__in=teams))
    were_out = [team for team in match.teams.values() if market.is_waived(team.pk)]
    for team in match.teams.values():
        purse = market.purses[team.pk]
        if team in teams:
            purse.waives = purse.stays_out = False
            write.record(f"{team} will wait for hires after all.", acting_for=team)
        elif teams and team in were_out:
            purse.stays_out = True
        purse.save(update_fields=["waives", "stays_out"])
    put_back(write, market, were_out)


@action("say_played")
def say_played(write: Write, *, match: Match) -> None:
    """One coach's word takes both teams out, so that nothing is bought while the report is being typed."""
    require_reporter(write, match)
    if match.has_result or match.has_kicked_off or (market := market_of(match)) is None:
        return
    told, teams = leave_auction(write, match, market), match.teams.values()
    if own := [team for team in teams if write.coaches(team)]:
        is_new = match.purses.filter(team__in=own, coach_says_played=False).update(coach_says_played=True)
    else:
        is_new = match.purses.filter(organiser_says_played=False).update(organiser_says_played=True)
    if is_new:
        write.record(f"{match} has been played, and its report is to follow.{told}", *teams)


def own_words(caller: Caller, market: Market, match: Match) -> list[Purse]:
    """Those of the caller's teams that say it has been played."""
    purses = [market.purses[team.pk] for team in match.teams.values() if caller.coaches(team)]
    return [each for each in purses if each.coach_says_played]


@action("say_not_played")
def say_not_played(write: Write, *, match: Match) -> None:
    """The teams are back in the auction once nobody says that it has been played."""
    require_reporter(write, match)
    teams = list(match.teams.values())
    market, _ = require_purse(write, match, next(filter(write.may_act_for, teams)))
    if match.has_result:
        raise Refusal(f"This match has a result already: {match.told}.")
    if not (said := market.tell_played(match.home_id)):
        raise Refusal("Nobody says that this match has been played.")
    own = own_words(write, market, match)
    write.require(bool(own) or write.is_organiser, f"{said} {NOT_THEIR_WORD}")
    write.require_seen(Q(verb="say_played", entrants__in=teams))
    # An organiser who said it as a coach takes back only that.
    for purse in own or [market.purses[team.pk] for team in teams]:
        purse.coach_says_played = False
        purse.organiser_says_played &= bool(own)
        purse.save(update_fields=["coach_says_played", "organiser_says_played"])
    still = market.tell_played(match.home_id)
    write.record(f"Took back the word that {match} has been played. {still}".strip(), *teams)
    put_back(write, market, teams)


@action("correct_bonus")
def correct_bonus(write: Write, *, match: Match, team: Team, bonus: int, reason: str) -> None:
    """For a bonus that was fixed while an earlier match still lacked its details."""
    write.require_organiser()
    market, purse = require_purse(write, match, team)
    if not 0 <= bonus <= MOST_BONUS:
        raise Refusal(f"A bonus is 0 to {MOST_BONUS:,}mc.")
    used = purse.bonus - market.bonus_left(team.pk)
    if bonus < used or (bonus < purse.bonus and market.leading(team.pk)):
        raise Refusal(f"{team} have used some of that. Undo their hire, bid or free agent roll first.")
    why = clean_note(reason, "The reason")
    write.record(f"Changed the underdog bonus of {team} from {purse.bonus}mc to {bonus}mc: “{why}”", team)
    purse.bonus = bonus
    purse.save(update_fields=["bonus"])
    match.purses.update(is_doubtful=False)


def require_purse(write: Write, match: Match, team: Team) -> tuple[Market, Purse]:
    write.require(
        may_hire_for(write, match, team), f"Only the coach of {team}, or an organiser, can do that."
    )
    market = Market(write.competition, match.round) if match.round else None
    purse = market.purses.get(team.pk) if market else None
    if market is None or purse is None or purse.match != match:
        raise Refusal(f"{team} have no bonus or hires in that match.")
    if match.has_kicked_off:
        raise Refusal("The match has kicked off, so its line-ups are locked.")
    return market, purse
