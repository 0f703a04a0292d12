"""Bringing a kept team's names and arms into a league or an event, which has arms of its own."""

from collections.abc import Iterator

from django.utils.text import slugify

from league.core.journal.write import Write
from league.core.kept.builder import Brought, Builder, Details
from league.core.models import Competition, Entrant
from league.events.queries.locks import why_too_late
from league.grind.forms.kept import FreeLoadOutForm, seeded_arms
from league.grind.models import Arm, Steamjack
from league.grind.queries import usual_load_out
from league.season.models import Team
from rules import words
from rules.grind import steamjacks as rules


class GrindBuilder(Builder):
    def form(self, data: Details) -> FreeLoadOutForm:
        return FreeLoadOutForm(data)

    def details_of(self, entrant: Entrant) -> Details:
        """A league's own arms are not in the builder, so a steamjack that carries one is kept with none."""
        details, known = {}, {(arm.name, arm.chassis) for arm in seeded_arms()}
        for each in usual_load_out(Team.objects.get(pk=entrant.pk)):
            if each.name != each.chassis.name:
                details[f"name{each.number}"] = each.name
            if all((arm.name, arm.chassis) in known for arm in each.arms):
                for side, arm in zip(("left", "right"), each.arms, strict=False):
                    details[f"{side}{each.number}"] = slugify(arm.name)
        return details

    def cautions(self, competition: Competition, details: Details) -> list[str]:
        here, told = competition.words.competition, []
        for each, rows in _in(competition, details):
            for arm, row in zip(each.arms, rows, strict=True):
                if row is None:
                    told.append(
                        f"This {here} does not offer the {arm.name}, so {each} will have no arms yet."
                    )
                elif row.in_play != arm:
                    told.append(f"This {here} has its own figures for the {arm.name}.")
        return list(dict.fromkeys(told))

    def bring(self, write: Write, entrant: Entrant, details: Details) -> Brought:
        if reason := why_too_late(write):
            return Brought(notes=[f"Their load-out stayed behind. {reason}"])
        brought, named, armed = Brought(), 0, 0
        for each, rows in _in(write.competition, details):
            left, right = rows if len(rows) == 2 and all(rows) else (None, None)
            Steamjack.objects.filter(team=entrant.pk, number=each.number).update(
                name=each.name, left=left, right=right
            )
            named, armed = named + (each.name != each.chassis.name), armed + bool(left)
            if lacking := {arm.name: None for arm, row in zip(each.arms, rows, strict=True) if row is None}:
                brought.notes.append(
                    f"{each} has no arms yet, as the {words.listed(lacking)} cannot be had here."
                )
        brought.came += [words.count(named, "steamjack’s name", "steamjacks’ names")] * bool(named)
        brought.came += [f"the arms of {words.count(armed, 'steamjack')}"] * bool(armed)
        return brought


def _in(competition: Competition, details: Details) -> Iterator[tuple[rules.Steamjack, list[Arm | None]]]:
    """Each steamjack, and the competition's own row for each of its arms, if it offers that."""
    offered = {(arm.name, arm.chassis): arm for arm in competition.arms.filter(is_retired=False)}
    for each, _, _ in FreeLoadOutForm(details).fitted:
        yield each, [offered.get((arm.name, arm.chassis)) for arm in each.arms]
