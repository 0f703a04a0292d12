"""A one-off match of Grind."""

from collections.abc import Mapping, Sequence
from typing import Any

from league.core.journal.write import Caller, Write
from league.core.models import Entrant
from league.core.one_offs.part import Contest
from league.grind.actions.teams import Fitting, found_team, set_load_out
from league.grind.queries import load_outs, read_seeds, usual_load_out
from league.season.actions.one_offs import OneOffMatches
from league.season.models import Team
from rules.grind.steamjacks import Steamjack


class GrindOneOffs(OneOffMatches):
    note = "Each is three Runners and two Crushers, with arms that we picked. You can change any arm later."
    defaults = ("All-rounders", "Bruisers")

    def kinds(self) -> Mapping[str, Sequence[str]]:
        return {"Ready load-outs": list(read_seeds("ready"))}

    def found(self, write: Write, *, kind: str, name: str, colour: str, is_mine: bool) -> None:
        found_team(write, name=name, colour=colour, is_mine=is_mine)

    def follow(self, write: Write, entrant: Entrant, like: Entrant) -> None:
        last = like.competition.matches.get()
        _fit(write, entrant, load_outs(last)[last.side_of(Team(pk=like.pk))], self.defaults[0])

    def equip(self, write: Write, entrant: Entrant, kind: str) -> None:
        _fit(write, entrant, usual_load_out(Team(pk=entrant.pk)), kind)

    def details(self, caller: Caller, contest: Contest) -> dict[str, Any]:
        match = caller.competition.matches.select_related("home", "away").get()
        match.share_competition(caller.competition)
        steamjacks = load_outs(match)
        sides = [
            {"entrant": team, "may_act": caller.may_act_for(team), "steamjacks": steamjacks[side]}
            for side, team in match.teams.items()
        ]
        return {"sides": sides}


def _fit(write: Write, entrant: Entrant, steamjacks: Sequence[Steamjack], kind: str) -> None:
    """One that has no arms takes those of the ready load-out."""
    arms = {arm.name: arm for arm in write.competition.arms.all()}
    fittings = [
        Fitting(each.name, [arms[name] for name in [arm.name for arm in each.arms] or ready])
        for each, ready in zip(steamjacks, read_seeds("ready")[kind], strict=True)
    ]
    set_load_out(write, team=Team(pk=entrant.pk), fittings=fittings)
