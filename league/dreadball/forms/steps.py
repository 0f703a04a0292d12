"""One press of a button on the post-match page, turned into the action that it asks for."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms

from league.core.journal.write import Caller
from league.core.models import Action
from league.core.web.fields import NameField
from league.dreadball.actions import exhibitions, post_match, roster
from league.dreadball.actions.several_steps import Step, roll_everything, take_steps
from league.season.models import Team
from rules.refusal import Refusal

MOST_DICE = 200
PURCHASES = ("player", "card", "die", "staff")
EVERYTHING = "everything"


class StepForm(forms.Form):
    """`do` is the button's value: the step, with ":app" after it to let the app roll.

    `first` settles a dead player before a purchase, and `rolled` asks the app to roll on after the step.
    """

    do = forms.CharField()
    first = forms.ChoiceField(choices=[("revive", "Revive"), ("sell", "Sell")], required=False)
    player = forms.UUIDField(required=False)
    table = forms.CharField(required=False)
    face = forms.IntegerField(required=False)
    gain = forms.CharField(required=False)
    total = forms.IntegerField(required=False)
    position = forms.CharField(required=False)
    name = NameField(required=False)

    def __init__(self, data: Any, *, asked: Mapping[str, Any]) -> None:
        """`asked` is the address's query, which may say who advances first."""
        super().__init__(data)
        self.wanted_player = self["player"].data or asked.get("player")
        self.is_rolling = "rolled" in asked or "rolled" in self.data or self["do"].data == EVERYTHING
        self.dice = [name for n in range(MOST_DICE) if (name := f"die{n}") in self.data]
        for name in self.dice:
            self.fields[name] = forms.IntegerField(label="A die")

    def typed_dice(self, count: int) -> list[tuple[str, str | None]]:
        """Each die's name, and the face that a refused form had for it."""
        return [(f"die{n}", self.data.get(f"die{n}")) for n in range(count)]

    def take(self, caller: Caller, team: Team) -> list[Action]:
        asked = (self.cleaned_data["first"], self.cleaned_data["do"])
        steps: list[Step] = [partial(self._take, do, team) for do in asked if do not in ("", EVERYTHING)]
        if self.is_rolling:
            steps.append(partial(roll_everything, team=team))
        elif len(steps) == 1:
            return self._take(asked[-1], team, caller)
        return take_steps(caller, team=team, steps=steps)

    def _take(self, do: str, team: Team, caller: Caller) -> list[Action]:
        data = self.cleaned_data
        step, _, by_app = do.partition(":")

        def given(name: str, missing: str = "Choose a player.") -> Any:
            if data[name] in (None, ""):
                raise Refusal(missing)
            return data[name]

        def face() -> int | None:
            return (
                None if by_app else int(given("face", "Tap the face that you rolled, or let the app roll."))
            )

        match step:
            case "award":
                player = None if by_app else given("player", "Tap the player you drew, or let the app draw.")
                return post_match.name_man_of_the_match(caller, team=team, player=player)
            case "advance":
                table = given("table", "Choose a table.")
                return post_match.roll_advancement(
                    caller, team=team, player=given("player"), table=table, face=face()
                )
            case "choose":
                gain = given("gain", "Choose what the player gains.")
                return post_match.choose_advancement(caller, team=team, player=given("player"), gain=gain)
            case "pass":
                return post_match.pass_advancement(caller, team=team, player=given("player"))
            case "revenue" if by_app:
                return post_match.bank_revenue(caller, team=team)
            case "revenue":
                faces = [data[name] for name in self.dice] or None
                total = (
                    data["total"]
                    if faces
                    else given("total", "Tap each face, type the total, or let the app roll.")
                )
                return post_match.bank_revenue(caller, team=team, faces=faces, total=total)
            case "revival":
                return post_match.roll_revival(caller, team=team, player=given("player"), face=face())
            case "revive":
                return post_match.revive_player(caller, team=team, player=given("player"))
            case "sell":
                return post_match.sell_player(caller, team=team, player=given("player"))
            case "player":
                return roster.buy_player(caller, team=team, position=data["position"], name=data["name"])
            case "card":
                return roster.buy_card(caller, team=team)
            case "die":
                return roster.buy_die(caller, team=team)
            case "staff":
                return roster.buy_staff(caller, team=team, staff=data["position"])
            case "rank":
                return exhibitions.buy_rank(caller, team=team, player=given("player"))
            case "release":
                return roster.release_player(caller, team=team, player=given("player"))
        raise Refusal("There is no such step.")
