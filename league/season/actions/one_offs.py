"""A one-off match of any league game. It is in no round, so there is no table."""

from abc import ABC
from collections.abc import Sequence

from league.core.journal.write import Write
from league.core.models import Competition, Entrant
from league.core.one_offs import part
from league.season.actions.scoresheets import start_scoresheet
from league.season.models import Match

ROUTES = part.ROUTES | {"match", "report", "scoresheet", "tap"}


class OneOffMatches(part.OneOffs, ABC):
    def begin(self, write: Write, home: Entrant, away: Entrant) -> None:
        match = write.competition.matches.create(round_number=0, home_id=home.pk, away_id=away.pk)
        start_scoresheet(write, match=match)

    def contests(self, competitions: Sequence[Competition]) -> dict[int, part.Contest]:
        by_id, found = {each.pk: each for each in competitions}, {}
        for match in Match.objects.filter(competition__in=by_id).select_related("home", "away"):
            match.share_competition(by_id[match.competition_id])
            found[match.competition_id] = part.Contest(
                home=match.home,
                away=match.teams["away"],
                url=match.get_absolute_url(),
                scoresheet_url=match.url("scoresheet"),
                report_url=match.url("report"),
                has_begun=match.has_kicked_off,
                result=match.told if match.has_result else "",
            )
        return found
