"""Reporting a match, changing the report, and collecting a bye."""

from dataclasses import asdict

from league.core.books import from_json, to_json
from league.core.mending import bring_into_line
from league.core.models import Action
from league.core.rolls import RollFor
from league.core.write import Write, action
from league.dreadball.book import BOOKS, add_to, as_it_stands
from league.dreadball.content import settings_of
from league.dreadball.market import Market
from league.dreadball.match_sheets import LineUps, Sheet, market_of, sheet_of
from league.dreadball.models import MatchSheet, Mvp
from league.season import results, steps
from league.season.models import Match, Team
from rules import words
from rules.dreadball import match as rules
from rules.dreadball.entries import Played, TeamEntry
from rules.dreadball.grants import Award
from rules.dreadball.report import Report, check_details, result_of
from rules.dreadball.sequence import AWARD
from rules.dreadball.team import Team as TeamNow
from rules.refusal import Refusal
from rules.results import Result

# Each team as it stands, by its id.
Standing = dict[int, TeamNow]
# What is still to go in each team's book, with the action that made it.
Additions = dict[Team, list[tuple[Action, TeamEntry]]]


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
    if match.is_imported:
        raise Refusal("This result was imported, so it takes no report. An organiser can correct its score.")
    market, now = market_of(match), {} if match.has_details else _standing(write, match)
    sheet = sheet_of(match, market, now)
    if report == sheet.report and with_details == match.has_details:
        results.agree(write, match)
        return
    results.require_seen(match, seen)
    if match.has_details and not with_details:
        raise Refusal("This match has its details already. Change the whole report instead.")

    earlier = write.competition.actions.filter(subject=match.uuid, verb=write.verb, is_live=True).last()
    summary, is_changed = results.set_result(write, match, result_of(report, sheet.settings))
    teams = match.teams.values()
    superseded = [earlier] if earlier and (is_changed or not with_details) else []
    if not with_details:
        write.record(summary, *teams, subject=match.uuid, voiding=superseded)
    else:
        check_details(report, sheet.line_ups, sheet.settings)
        if report.fans is None and match.winner and not (without_fans and write.is_organiser):
            raise Refusal("Give each team’s fans, even if that is 0. They decide who has a Man of the Match.")
        played = _played(match, sheet, report)
        if match.has_details and earlier:
            done = _replace_report(write, match, earlier, played, summary, take_back=take_back)
            for team, entry in played.items():
                BOOKS.append(team, done, [entry])
                bring_into_line(write, team)
        else:
            begun = {} if match.has_kicked_off else _begin(write, match, sheet, market, now)
            match.has_details = True
            match.save(update_fields=["has_details"])
            done = write.record(summary, *teams, subject=match.uuid, voiding=superseded)
            for team, entry in played.items():
                add_to(write, team, now[team.pk], [*begun.get(team, ()), (done, entry)])
        follow_killed_mvps(write, match, sheet, report)
    _keep_sheet(match, report=to_json(report))


@action
def change_imported_result(write: Write, *, match: Match, result: Result, seen: int) -> None:
    """It has no report, and nothing in the books."""
    write.require_organiser()
    results.require_seen(match, seen)
    if not match.is_imported or match.is_walkover:
        raise Refusal("This match has no imported score.")
    if result == match.result:
        raise Refusal("That is what the result says already.")
    write.record(results.set_result(write, match, result)[0], *match.teams.values(), subject=match.uuid)


def _played(match: Match, sheet: Sheet, report: Report) -> dict[Team, Played]:
    return {
        team: rules.play(
            match=match.uuid,
            side=side,
            report=report,
            line_ups=sheet.line_ups,
            settings=sheet.settings,
            is_friendly=match.is_friendly,
            is_play_off=bool(match.stage),
        )
        for side, team in match.teams.items()
    }


def _standing(write: Write, match: Match) -> Standing:
    return {team.pk: as_it_stands(write, team) for team in match.engaged}


def kick_off_match(write: Write, match: Match) -> None:
    market, now = market_of(match), _standing(write, match)
    for team, added in _begin(write, match, sheet_of(match, market, now), market, now).items():
        add_to(write, team, now[team.pk], added)


def _begin(write: Write, match: Match, sheet: Sheet, market: Market | None, now: Standing) -> Additions:
    """Fixes the line-ups, rankings and settings for good."""
    bidding, unsettled = still_bidding(match, market), with_free_agents(match, market)
    note = f" {words.listed(unsettled)} had not settled their free agents." if unsettled else ""
    added = _kick_off(write, match, now, note)
    if bidding:
        raise Refusal(
            f"The auction is still open to {words.listed(bidding)}. Wait for it, "
            "or agree to play without hires."
        )
    fixed = {"line_ups": to_json(sheet.line_ups, LineUps), "settings": asdict(sheet.settings)}
    _keep_sheet(match, **fixed)
    return added


def _keep_sheet(match: Match, **parts: object) -> None:
    row = MatchSheet(match_id=match.pk, **parts)
    MatchSheet.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["match"], update_fields=list(parts)
    )


def _replace_report(
    write: Write, match: Match, old: Action, played: dict[Team, Played], summary: str, *, take_back: bool
) -> Action:
    """A correction goes through the later steps one by one. Otherwise they are simply taken back."""
    undone = [] if write.correction else _steps_in_the_way(write, match, old, played, take_back)
    if undone:
        summary += f" That took back {words.count(len(undone), 'step')}."
    return write.record(summary, *played, subject=match.uuid, replacing=old, voiding=undone)


@action
def collect_bye(write: Write, *, match: Match) -> None:
    """Or a forfeit win, which brings the same."""
    results.require_reporter(write, match)
    if not match.is_walkover or match.is_finished:
        raise Refusal("There is no bye to collect here.")
    (team,) = match.engaged
    write.require_coach(team)
    now = _standing(write, match)
    added = _kick_off(write, match, now)[team]
    summary = (
        f"{team} collected their {'bye' if match.is_bye else 'forfeit win'} for round {match.round_number}."
    )
    done = write.record(summary, acting_for=team, subject=match.uuid)
    bye = rules.bye(match=match.uuid, settings=settings_of(write.competition))
    add_to(write, team, now[team.pk], [*added, (done, bye)])


def still_bidding(match: Match, market: Market | None) -> list[Team]:
    return [team for team in match.teams.values() if market and match.round and market.is_bidding(team)]


def with_free_agents(match: Match, market: Market | None) -> list[Team]:
    teams = match.teams.values()
    return [team for team in teams if market and match.round and market.has_free_agents_waiting(team)]


def mvps_at_stake(match: Match, sheet: Sheet) -> dict[str, Mvp]:
    """Those in the match, by their id in it, in a league that retires a killed one."""
    if sheet.settings.killed_mvps_return:
        return {}
    hired = [str(each.id) for line_up in sheet.line_ups.values() for each in line_up.members if each.hired]
    lots = match.competition.lots.filter(buyer__in=match.teams.values()).select_related("mvp")
    return {lot.hire["id"]: lot.mvp for lot in lots if lot.hire and lot.hire["id"] in hired}


def follow_killed_mvps(write: Write, match: Match, sheet: Sheet, report: Report) -> None:
    """`sheet` is as it was before this report."""
    was, now = (
        {str(injury.victim) for injury in each.injuries if injury.killed}
        for each in (sheet.report or Report(), report)
    )
    for id, mvp in mvps_at_stake(match, sheet).items():
        if id in was | now and mvp.is_retired != (id in now):
            mvp.is_retired = id in now
            mvp.save(update_fields=["is_retired"])
            fate = "killed, and is retired from" if mvp.is_retired else "not killed after all, and is back in"
            write.record(f"{mvp} was {fate} the auctions.")


def _kick_off(write: Write, match: Match, now: Standing, note: str = "") -> Additions:
    done = results.kick_off(write, match, note=note)
    return {
        team: [(done, rules.kick_off(now[team.pk], name=team.name, match=match.uuid))]
        for team in match.engaged
    }


def _steps_in_the_way(
    write: Write, match: Match, old: Action, played: dict[Team, Played], take_back: bool
) -> list[Action]:
    """A team keeps its steps if the new report gives it just what the old one did."""
    taken: dict[Team, list[Action]] = {}
    for team, entry in played.items():
        was = from_json(old.entries.get(entrant=team).data, Played)
        if entry == was:
            continue
        if results.played_since(team, match):
            raise Refusal(
                f"That changes what {team} got from this match, and they have kicked off another since. "
                "Dispute the report, and an organiser can correct it."
            )
        if not write.is_organiser and _drops_the_drawn_player(team, was, entry):
            raise Refusal(
                f"That drops the Man of the Match that the app drew for {team}, so it takes an organiser."
            )
        if theirs := list(steps.steps_since(team, match)):
            if any(steps.why_not_undo(write, team, step) for step in theirs):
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
