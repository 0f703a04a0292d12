"""A team's and a match's figures in words, for a correction to show before and after."""

from collections.abc import Iterator
from uuid import UUID

from league.core.books import live_entries
from league.dreadball.market import Market
from league.dreadball.match_sheets import sheet_of
from league.dreadball.present import present
from league.season.models import Match, Round, Team
from rules import words
from rules.dreadball import sequence
from rules.dreadball import team as rules
from rules.dreadball.entries import RevenueBanked
from rules.dreadball.grants import Award, Death, Revenue


def of_report(match: Match) -> dict[str, str]:
    sheet = None if match.is_walkover else sheet_of(match)
    if sheet is None or (report := sheet.report) is None:
        return {}
    names: dict[UUID | None, str] = {
        each.id: f"{line_up.team} {each}" for line_up in sheet.line_ups.values() for each in line_up.members
    }
    strikes = (
        f"{names.get(each.player, match.teams[each.side])} for {each.points}" for each in report.strikes
    )
    injuries = (
        f"{names.get(each.victim, match.teams[each.side])} {'killed' if each.killed else 'injured'}"
        + (f" by {names[each.by]}" if each.by in names else "")
        for each in report.injuries
    )
    return {
        **{f"Strike {n}": told for n, told in enumerate(strikes, start=1)},
        **{f"Injury {n}": told for n, told in enumerate(injuries, start=1)},
        "Fans": "–".join(map(str, report.fans or ())),
        "Sat out": words.listed(names[id] for id in report.sat_out if id in names),
    }


def of_team(row: Team, match: Match | None) -> dict[str, str]:
    team = present(row)
    banked = live_entries(row).filter(kind=RevenueBanked.kind, action__subject=match.uuid) if match else []
    return {
        "revenue": f"{sum(each.data['amount'] for each in banked)}mc",
        "cash": f"{team.cash}mc",
        "cards": str(team.cards),
        "coaching dice": str(team.dice),
        "staff": words.listed(each.name for each in team.staff),
        **{str(player): _tell(player) for player in team.roster},
        "ranking": f"{team.ranking}mc",
        "still to do": "; ".join(_owed(team)),
    }


def _tell(player: rules.Player) -> str:
    gains = [each.gain.name for each in player.advancements]
    state = "dead, " if player.status == rules.DEAD else ""
    return f"{state}rank {player.rank}{f' ({words.listed(gains)})' if gains else ''}, {player.xp} XP"


def _owed(team: rules.Team) -> Iterator[str]:
    if team.granted(Award):
        yield "a Man of the Match to draw"
    yield from (f"{player} to advance" for player in sequence.advancing(team))
    if dice := sum(each.dice for each in team.all_granted(Revenue)):
        yield f"{words.count(dice, 'revenue die', 'revenue dice')} to roll"
    yield from (f"{team.players[each.player]} to revive or sell" for each in team.all_granted(Death))


def of_fixture(team: Team, round: Round) -> dict[str, str]:
    market = Market(team.competition, round)
    purse = market.purses.get(team.pk)
    return {
        "underdog bonus": f"{purse.bonus if purse else 0}mc",
        "hires": words.listed(each.name for each in market.hires(team.pk)) if purse else "",
        "leading bids": words.listed(f"{mc}mc for {lot}" for lot, mc in market.leading(team.pk).items()),
        "cash": f"{team.roster.cash}mc",
    }
