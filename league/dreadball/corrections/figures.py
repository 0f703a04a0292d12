"""A team's and a match's figures in words, for a correction to show before and after."""

from collections.abc import Iterator

from league.core.journal.books import live_entries
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.team_state import read_team
from league.season.models import Match, Team
from rules import words
from rules.dreadball import sequence
from rules.dreadball import team as rules
from rules.dreadball.entries import RevenueBanked
from rules.dreadball.grants import Award, Death, Revenue
from rules.dreadball.report_words import Details


def of_report(match: Match) -> dict[str, str]:
    facts = None if match.is_walkover else facts_of(match)
    if facts is None or (report := facts.report) is None:
        return {}
    told = Details(report, facts.line_ups)
    return {
        **{f"Strike {n}": each for n, each in enumerate(told.strikes, start=1)},
        **{f"Injury {n}": each for n, each in enumerate(told.injuries, start=1)},
        "Scored by the loser": "" if report.loser_score is None else str(report.loser_score),
        "Fans": ", ".join(
            f"{team} {fans}" for team, fans in zip(match.teams.values(), report.fans or (), strict=False)
        ),
        "Sat out": told.sat_out,
    }


def of_team(row: Team, match: Match | None) -> dict[str, str]:
    team = read_team(row)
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
