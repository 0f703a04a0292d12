"""What each player has done in an event. Its matches are in no book, so this is read from their reports."""

from collections import defaultdict
from dataclasses import dataclass, field
from uuid import UUID

from league.core.journal.stored_json import from_json
from league.core.models import Competition
from league.dreadball.models import MatchSheet, Player
from league.dreadball.queries.content import settings_of
from league.season.models import FORFEIT, Match
from rules.dreadball import story
from rules.dreadball.entries import Feat
from rules.dreadball.match import feat
from rules.dreadball.report import Member, Report
from rules.dreadball.team import ACTIVE


@dataclass
class Career:
    """Each match that the player was in, oldest first, with what they did in it."""

    feats: dict[Match, Feat] = field(default_factory=dict)

    @property
    def figures(self) -> dict[str, int]:
        feats = self.feats.values()
        return {
            "matches": len(feats),
            "strikes": sum(len(each.strikes) for each in feats),
            "injuries": sum(each.injuries for each in feats),
            "kills": sum(each.kills for each in feats),
            "deaths": sum(each.killed for each in feats),
        }

    @property
    def told(self) -> list[tuple[Match, list[str]]]:
        return [
            (match, [story.tell_feat(each, xp_before=0) or "Played."]) for match, each in self.feats.items()
        ]


def careers_in(event: Competition) -> dict[UUID, Career]:
    """Whoever a report does not say sat out is taken to have played."""
    settings, careers = settings_of(event), defaultdict[UUID, Career](Career)
    of_team = defaultdict(list)
    for team, id, status in Player.objects.filter(roster__team__competition=event).values_list(
        "roster", "uuid", "status"
    ):
        of_team[team].append((id, status))
    detailed = MatchSheet.objects.filter(match__competition=event, match__has_details=True)
    reports = {match: from_json(report, Report) for match, report in detailed.values_list("match", "report")}
    played = event.matches.filter(has_result=True).exclude(away=None).exclude(ending=FORFEIT)
    for match in played.select_related("round", "home", "away").order_by("round_number", "id"):
        report = reports.get(match.pk, Report())
        named = report.named
        for id, status in (each for team in match.teams.values() for each in of_team[team.pk]):
            if (status == ACTIVE or id in named) and id not in report.sat_out:
                careers[id].feats[match] = feat(Member(id=id, number=0, name="", role=""), report, settings)
    return careers
