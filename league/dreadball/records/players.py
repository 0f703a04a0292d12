"""Top scorers, the most dangerous players and Men of the Match."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from league.core.journal.write import Caller
from league.core.models import Entrant
from league.core.records.tables import Cell, RecordTable, Row, ranked
from league.dreadball.records.reports import Person, Reports
from rules.dreadball.entries import Awarded, AwardedToHire
from rules.results import other

COUNTS = (
    "Every match reported in full this season counts, friendlies and play-offs too, for hires as well. "
    "A player’s own page has their whole career."
)


def boards(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    reports = Reports(caller.competition)
    strikes, points, kills, injuries = (Counter[Person]() for _ in range(4))
    for each in reports.all:
        for strike in each.report.strikes:
            if person := reports.person(strike.player, each, strike.side):
                strikes[person] += 1
                points[person] += strike.points
        for injury in each.report.injuries:
            if person := reports.person(injury.by, each, other(injury.side)):
                (kills if injury.killed else injuries)[person] += 1
    awards = Counter(_men_of_the_match(reports))

    def row(person: Person, *figures: Counter[Person]) -> Row:
        return Row([person.cell(), *(Cell(each[person]) for each in figures)], person.team)

    return [
        RecordTable(
            key="scorers",
            title="Top scorers",
            explanation=f"By the points of the strikes that were reported with a scorer’s name. {COUNTS}",
            when_empty="Nobody yet. Name each strike’s scorer in a match’s report, or keep a scoresheet.",
            headings=["Player", "Strikes", "Points"],
            leading="Points",
            rows=ranked(((points[person],), row(person, strikes, points)) for person in points),
        ),
        RecordTable(
            key="dangerous",
            title="Most dangerous",
            explanation="By kills, then by injuries of three hits or more that did not kill. "
            f"A kill stands if the victim is revived. {COUNTS}",
            when_empty="Nobody yet. Say who caused each injury and death in a match’s report.",
            headings=["Player", "Injuries", "Kills"],
            leading="Kills",
            rows=ranked(
                ((kills[person], injuries[person]), row(person, injuries, kills))
                for person in kills + injuries
            ),
        ),
        RecordTable(
            key="men-of-the-match",
            title="Men of the Match",
            explanation=f"Each award counts once it has been drawn. {COUNTS}",
            when_empty="Nobody yet. After a match that is not drawn, the team with more fans draws one.",
            headings=["Player", "Awards"],
            leading="Awards",
            rows=ranked(((awards[person],), row(person, awards)) for person in awards),
        ),
    ]


def of_an_event(caller: Caller, picked: Entrant | None) -> list[RecordTable]:
    scorers, dangerous, _ = boards(caller, picked)
    counts = "Only matches whose details were given count."
    return [
        replace(scorers, explanation=f"By the points of the strikes that have a scorer’s name. {counts}"),
        replace(
            dangerous,
            explanation=f"By kills, then by injuries of three hits or more that did not kill. {counts}",
        ),
    ]


def _men_of_the_match(reports: Reports) -> Iterator[Person]:
    by_match = {each.match.uuid: each for each in reports.all}
    for team, entry in reports.entries(Awarded, AwardedToHire):
        person = None
        if isinstance(entry, Awarded):
            person = reports.players.get(entry.player)
        elif isinstance(entry, AwardedToHire) and (reported := by_match.get(entry.match)):
            person = reports.hire(reported, reported.match.side_of(reports.teams[team]), "name", entry.name)
        if person:
            yield person
