"""A team that is being built. All of it is in an address or a form, so building writes nothing."""

from django import forms

from league.core.competitions.forms import ColourSelect
from league.core.competitions.player_names import suggest_names
from league.core.game.interface import GAMES
from league.core.kept.builder import Builder, Details, DetailsForm
from league.core.models import COLOURS, KeptTeam
from league.core.web.fields import NameField

# It also travels in a header, and nginx takes 4 KB of those from a server by default.
LONGEST_QUERY = 2_800


def builders() -> dict[str, Builder]:
    return {key: game.builder for key, game in GAMES.items() if game.builder}


class LookForm(forms.Form):
    name = NameField(required=False)
    colour = forms.ChoiceField(
        widget=ColourSelect({"class": "swatches"}), choices=[(each, each) for each in COLOURS]
    )


class Building:
    """`team` is not saved, and has as much as could be read."""

    def __init__(self, game: str, data: Details, *, pressed: str = "") -> None:
        builder = builders()[game]
        data = {"colour": COLOURS[0], **data}
        if pressed:
            form = builder.form(data)
            data |= _suggested(game, form) if pressed == "suggest" else form.press(pressed)
        self.look, self.form = LookForm(data), builder.form(data)
        self.look.fields["name"].label = f"{GAMES[game].words.entrant.capitalize()} name"
        self.mistakes = [*_mistakes(self.look), *_mistakes(self.form)]
        said = self.look.cleaned_data
        self.team = KeptTeam(
            game=game,
            name=said.get("name", ""),
            colour=said.get("colour", COLOURS[0]),
            details=self.form.details(),
        )
        if len(self.team.query) > LONGEST_QUERY:
            self.mistakes.append("Together, the names are too long to fit in a link. Shorten some of them.")

    def require_name(self) -> None:
        if not (self.team.name or self.look.has_error("name")):
            self.look.add_error("name", "It needs a name to be kept.")
            self.mistakes.append(f"Give the {self.team.plays.words.entrant} a name first.")

    def require_whole(self) -> None:
        if self.form.lacks and not self.mistakes:
            self.mistakes.append(self.form.lacks)


def _suggested(game: str, form: DetailsForm) -> Details:
    typed = {box: form.data.get(box, "").strip() for box in form.name_boxes}
    empty = [box for box, name in typed.items() if not name]
    return (
        dict(zip(empty, suggest_names(game, len(empty), taken=typed.values()), strict=True)) if empty else {}
    )


def _mistakes(form: forms.Form) -> list[str]:
    among_boxes = [f"{box.label}: {error}" for box in form for error in box.errors]
    return [*map(str, form.non_field_errors()), *among_boxes]
