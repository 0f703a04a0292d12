"""Reporting a match, changing the report, and collecting a bye."""

from dataclasses import asdict

from league.core.books import from_json, to_json
from league.core.models import Action
from league.core.rolls import RollFor
from league.core.write import Write, action
from league.dreadball.book import BOOKS, bring_into_line, folded
from league.dreadball.content import settings_of
from league.dreadball.market import Market
from league.dreadball.models import MatchSheet
from league.dreadball.sheets import LineUps, market_of, sheet_of
from league.season import results, steps
from league.season.models import Match, Team
from rules import words
from rules.dreadball import match as rules
from rules.dreadball.entries import Played
from rules.dreadball.grants import Award
from rules.dreadball.report import Report, check_details, result_of
from rules.dreadball.sequence import AWARD
from rules.refusal import Refusal


class StepsInTheWay(Refusal):
    """The new report would change what steps already taken rest on, and this person may take them back."""


@action
def report_match(
    write: Write,
    *,
    match: Match,
    report: Report,
    seen: int,
    with_details: bool = True,
    without_fans: bool = False,
    take_back: bool = False,
) -> None:
    """`seen` is the match's version when the reporter looked at it.

    Without details only the result counts, and the rest of the report is kept for later.
    """
    results.require_reporter(write, match)
    if match.is_walkover:
        raise Refusal(f"There is nothing to report: {match.told}.")
    market = market_of(match)
    sheet = sheet_of(match, market)
    if report == sheet.report and with_details == match.has_kicked_off:
        # Two phones that say the same thing agree.
        for team in match.teams.values():
            if results.speaks_for(write, team):
                results.confirm_result(write, match=match, team=team, seen=match.version)
        return
    results.require_seen(match, seen)
    if match.has_kicked_off and not with_details:
        raise Refusal("This match has its details already. Change the whole report instead.")

    result, was, was_told = result_of(report, sheet.settings), match.result, match.told
    results.set_result(write, match, result)
    earlier = write.competition.actions.filter(subject=match.uuid, verb=write.verb, is_live=True).last()
    teams, summary = match.teams, f"{match.told}{', in a friendly' if match.is_friendly else ''}."
    if was and was_told != match.told:
        summary = f"Changed the result: {match.told}. It had been: {was_told}."
    elif was:
        summary = f"{'Changed' if match.has_kicked_off else 'Added'} details: {match.told}."

    kept = {"report": to_json(report)}
    if not with_details:
        write.record(summary, *teams.values(), subject=match.uuid, voiding=[earlier] if earlier else [])
    else:
        check_details(report, sheet.line_ups, sheet.settings)
        if report.fans is None and result.winner and not (without_fans and write.is_organiser):
            raise Refusal("Give each team’s fans, even if that is 0. They decide who has a Man of the Match.")
        replacing = earlier if match.has_kicked_off else None
        if not replacing:
            bidding = still_bidding(match, market)
            _kick_off(write, match)
            if bidding:
                raise Refusal(
                    f"The auction is still open to {words.listed(bidding)}. "
                    "Wait for it, or agree to play without hires."
                )
            kept |= {"line_ups": to_json(sheet.line_ups, LineUps), "settings": asdict(sheet.settings)}
        played = {
            team: rules.play(
                folded(team, before=replacing),
                match=match.uuid,
                side=side,
                report=report,
                line_ups=sheet.line_ups,
                settings=sheet.settings,
                is_friendly=match.is_friendly,
            )
            for side, team in teams.items()
        }
        undone = _steps_in_the_way(write, match, replacing, played, take_back) if replacing else []
        if undone:
            summary += f" That took back {words.count(len(undone), 'step')}."
        if earlier and was_told != match.told:
            undone.append(earlier)
        done = write.record(summary, *teams.values(), subject=match.uuid, replacing=replacing, voiding=undone)
        for team, entry in played.items():
            BOOKS.append(team, done, [entry])
            bring_into_line(team)
        if market and not sheet.settings.killed_mvps_return:
            _retire_killed_mvps(write, market, report)
    MatchSheet.objects.update_or_create(match=match, defaults=kept)


@action
def collect_bye(write: Write, *, match: Match) -> None:
    """Or a forfeit win, which brings the same."""
    results.require_reporter(write, match)
    if not match.is_walkover or match.is_finished:
        raise Refusal("There is no bye to collect here.")
    (team,) = match.engaged
    write.require_coach(team)
    _kick_off(write, match)
    summary = (
        f"{team} collected their {'bye' if match.is_bye else 'forfeit win'} for round {match.round_number}."
    )
    done = write.record(summary, acting_for=team, subject=match.uuid)
    BOOKS.append(team, done, [rules.bye(match=match.uuid, settings=settings_of(write.competition))])
    bring_into_line(team)


def still_bidding(match: Match, market: Market | None) -> list[Team]:
    return [team for team in match.teams.values() if market and match.round and market.is_bidding(team)]


def _retire_killed_mvps(write: Write, market: Market, report: Report) -> None:
    killed = {str(injury.victim) for injury in report.injuries if injury.killed}
    for lot in market.lots:
        if lot.hire and lot.hire["id"] in killed and not lot.mvp.is_retired:
            lot.mvp.is_retired = True
            lot.mvp.save(update_fields=["is_retired"])
            write.record(f"{lot} was killed, and is retired from the auctions.")


def _kick_off(write: Write, match: Match) -> None:
    done = results.kick_off(write, match)
    for team in match.engaged:
        BOOKS.append(team, done, [rules.kick_off(folded(team), name=team.name, match=match.uuid)])


def _steps_in_the_way(
    write: Write, match: Match, old: Action, played: dict[Team, Played], take_back: bool
) -> list[Action]:
    """A team keeps its steps if the new report gives it just what the old one did."""
    taken: dict[Team, list[Action]] = {}
    for team, entry in played.items():
        was = from_json(old.entries.get(entrant=team).data, Played)
        if entry == was:
            continue
        if later := results.played_since(team, match):
            raise Refusal(
                f"That changes what {team} got from this match, and they have kicked off another since. "
                f"An organiser must withdraw {later} first."
            )
        if not write.is_organiser and _drops_the_drawn_player(team, was, entry):
            raise Refusal(
                f"That drops the Man of the Match that the app drew for {team}, so it takes an organiser."
            )
        if theirs := list(steps.steps_since(team, match)):
            if steps.why_not_undo(write, team, theirs[0]):
                raise Refusal(
                    f"That changes what {team} got from this match, and they have taken steps that you "
                    "cannot undo. Dispute the report, and an organiser can change it."
                )
            taken[team] = theirs
    if taken and not take_back:
        raise StepsInTheWay(
            f"That changes what {words.listed(taken)} got, so their post-match steps must be redone."
        )
    return [step for theirs in taken.values() for step in theirs]


def _drops_the_drawn_player(team: Team, was: Played, now: Played) -> bool:
    lots = RollFor(team, was.match, AWARD).stored()
    before, after = (
        [str(player) for grant in each.grants if isinstance(grant, Award) for player in grant.in_the_draw]
        for each in (was, now)
    )
    drawn = next((player for player in lots.faces if player in before), None) if lots else None
    return bool(drawn and after) and drawn not in after
