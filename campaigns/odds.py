"""Grunt's odds pages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from campaigns.journal.checkpoints import position_of
from campaigns.models import Army, Battle
from campaigns.queries.army_state import read_army
from league.core.game.odds import THEIR, Answer, FacesField, Figure, OddsForm, bars, number, tick
from league.core.models import Entrant
from rules import words
from rules.dice import Roll, check_faces
from rules.grunt import combat
from rules.grunt.army import Unit
from rules.grunt.ground import Ground, sizes
from rules.grunt.position import Fighter
from rules.grunt.settings import SOLDIER, Settings
from rules.grunt.units import with_rank
from rules.odds import at_least

MOST = 999


def fighter(*, attack: int = 1, defense: int = 1, is_archer: bool = False) -> Unit:
    """With only what a blow needs."""
    return Unit(
        id=UUID(int=0),
        name="",
        rank=SOLDIER,
        attack=attack,
        defense=defense,
        hit_points=1,
        movement=0,
        is_archer=is_archer,
    )


class Either(forms.ChoiceField):
    """Switches of the ground, of which only one can apply."""

    def __init__(self, label: str, **switches: str) -> None:
        super().__init__(label=label, required=False)
        self.switches = switches


class ShotForm(OddsForm):
    title = "Archery"
    about = (
        "The chart and the bonuses are house values, unless a campaign’s organiser has typed in the book’s."
    )
    attack = number("Attack", 3, MOST, least=1)
    their_defense = number("Their Defense", 2, MOST, least=1)
    modifier = number("Modifier to your column", 0, combat.MOST_MODIFIER, least=-combat.MOST_MODIFIER)
    their_left = number("Their Hit Points left", 2, MOST, least=1)
    walls = Either("They defend", castle="Castle", city="City")
    cover = tick("They are in cover")
    heights = Either("The high ground", high_ground="Yours")
    rolled = FacesField("What you rolled")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        size = sizes(Settings.of(self.settings))
        for name, box in list(self.fields.items()):
            if isinstance(box, Either):
                offered = [(key, f"{label} +{size[key]}") for key, label in box.switches.items() if size[key]]
                box.choices = [("", "Neither"), *offered]
                if not offered:
                    del self.fields[name]
            elif size.get(name):
                box.label = f"{box.label} (+{size[name]}\N{NO-BREAK SPACE}Defense)"
            elif name in size:
                del self.fields[name]

    def circumstances(self, settings: Settings) -> dict[str, Any]:
        """Units that are filled in from a battle bring the cards that have been played on them."""
        fighters = (self.initial.get(whose + "fighter") for whose in ("", THEIR))
        chosen = {self.cleaned_data.get(name): True for name in ("walls", "heights")} | self.cleaned_data
        return {
            "ground": Ground(**{name: chosen.get(name, False) for name in sizes(settings)}),
            "cards": tuple(each.cards if each else () for each in fighters),
            "settings": settings,
        }

    def blows(self, settings: Settings) -> tuple[combat.Blow, ...]:
        data = self.cleaned_data
        archer, target = (
            fighter(attack=data["attack"], is_archer=True),
            fighter(defense=data["their_defense"]),
        )
        return (combat.shot(archer, target, modifier=data["modifier"], **self.circumstances(settings)),)

    def answer(self) -> Answer:
        blows, faces = self.blows(Settings.of(self.settings)), self.cleaned_data["rolled"]
        if faces:
            check_faces(Roll(tuple(faces)), dice=len(blows))
        answer, told = Answer([], {}, {}), []
        for n, blow in enumerate(blows):
            who, whom, whose = (("They", "them", "Your"), ("You", "you", "Their"))[n]
            left = self.cleaned_data["left" if n else "their_left"]
            answer.working.append(f"{whose} blow: {blow}.")
            answer.chances[f"wounds {whom}"] = at_least(blow.spread(), 1)
            answer.chances[f"kills {whom}"] = at_least(blow.spread(), left)
            answer.charts[f"Wounds on {whom}"] = bars(blow.spread())
            if faces:
                wounds = blow.wounds(faces[n])
                told.append(
                    f"{who} take {words.count(wounds, 'wound')}, "
                    f"and {'die' if wounds >= left else f'have {left - wounds} left'}."
                )
        return replace(answer, outcome=" ".join(told))


class MeleeForm(ShotForm):
    title = "Melee"
    their_attack = number("Their Attack", 2, MOST, least=1)
    defense = number("Defense", 3, MOST, least=1)
    left = number("Hit Points left", 4, MOST, least=1)
    their_modifier = number("Modifier to theirs", 0, combat.MOST_MODIFIER, least=-combat.MOST_MODIFIER)
    gang = number("Earlier attackers this turn", 0, MOST)
    is_archer = tick("You are an Archer")
    their_is_archer = tick("They are an Archer")
    retreats = tick("They retreat")
    cover = None  # type: ignore[assignment]
    heights = Either("The high ground", high_ground="Yours", target_high_ground="Theirs")
    rolled = FacesField("What you rolled, and then they did", "Such as 3 5.")
    field_order = [
        *(whose + name for name in ("attack", "defense", "left", "modifier") for whose in ("", THEIR)),
        *("gang", "is_archer", "their_is_archer", "retreats"),
        *("walls", "heights"),
    ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A scoresheet knows who has attacked the target this turn."""
        super().__init__(*args, **kwargs)
        ours, theirs = self.initial.get("fighter"), self.initial.get(THEIR + "fighter")
        if ours and theirs and theirs.attackers:
            self.initial["gang"], self.fields["gang"].disabled = theirs.gang_before(ours.unit.id), True

    def blows(self, settings: Settings) -> tuple[combat.Blow, ...]:
        data = self.cleaned_data
        ours, theirs = (
            fighter(**{name: data[prefix + name] for name in ("attack", "defense", "is_archer")})
            for prefix in ("", THEIR)
        )
        modifiers = data["modifier"], data["their_modifier"]
        return combat.melee(
            ours,
            theirs,
            gang=data["gang"],
            retreats=data["retreats"],
            modifiers=modifiers,
            **self.circumstances(settings),
        )


FORMS: dict[str, type[OddsForm]] = {"melee": MeleeForm, "shot": ShotForm}


def settings_for(entrant: Entrant) -> Mapping[str, Any]:
    """Those of its battle, while it is in one."""
    army = Army.objects.get(pk=entrant.pk)
    battle = Battle.of(army).filter(uuid=army.in_battle).first() if army.in_battle else None
    settings: Mapping[str, Any] = (battle and battle.kept_settings) or army.competition.settings
    return settings


def figures(entrant: Entrant) -> dict[str, list[Figure]]:
    """In a battle, both armies, with their wounds."""
    army = Army.objects.select_related("competition").get(pk=entrant.pk)
    if not army.in_battle:
        return {army.name: [_figure(unit, unit.hit_points) for unit in read_army(army).living]}
    battle = Battle.of(army).get(uuid=army.in_battle)
    now = position_of(battle)
    return {
        row.name: [_figure(each.unit, each.left, each) for each in now.living(side)]
        for side, row in battle.armies.items()
    }


def _figure(unit: Unit, left: int, in_battle: Fighter | None = None) -> Figure:
    values = {"attack": unit.attack, "defense": unit.defense, "left": left, "is_archer": unit.is_archer}
    label = f"{with_rank(unit)}: {unit.attack}/{unit.defense}, {left} HP"
    return Figure(str(unit.id), label, values | {"fighter": in_battle})
