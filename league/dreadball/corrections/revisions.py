"""What an organiser can say otherwise about a past post-match step."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from league.core.game.parts import Revision
from league.core.models import Competition
from league.dreadball.queries.content import tables_of
from rules import words
from rules.audit import WrittenOff
from rules.dice import Roll, check_faces
from rules.dreadball import advancement
from rules.dreadball import entries as e
from rules.dreadball.book import apply
from rules.dreadball.content import TABLES, Tables
from rules.dreadball.grants import Award, Chance, Choice
from rules.dreadball.post_match import name_man_of_the_match
from rules.dreadball.team import Team
from rules.refusal import Refusal

FACES = range(1, 7)


def revision(league: Competition, team: Team, entries: Sequence[e.TeamEntry]) -> Revision | None:
    """`team` is as it stood before the step."""
    first, *rest = (entry for entry in entries if not isinstance(entry, WrittenOff))
    match first:
        case e.Awarded() | e.AwardedToHire():
            return _award(_with_only(team, Award, first.match), first)
        case e.AdvancementRolled():
            gain = next((each.advancement.gain.key for each in rest if isinstance(each, e.Advanced)), "")
            return _rank(_with_only(team, Chance, first.match), first, gain, tables_of(league))
        case e.RevenueBanked():
            return _revenue(first)
        case e.RevivalRolled():
            face = forms.TypedChoiceField(
                label="The die showed", choices=[(n, n) for n in FACES], coerce=int, initial=first.face
            )
            return Revision(
                {"face": face}, lambda values: [replace(first, face=values["face"], by_app=False)]
            )
    return None


def _with_only(team: Team, kind: type[Award | Chance], match: UUID) -> Team:
    """So that the step is next in its sequence, whatever else a correction has left owing."""
    return replace(
        team, grants=[each for each in team.grants if isinstance(each, kind) and each.match == match]
    )


def _award(team: Team, was: e.Awarded | e.AwardedToHire) -> Revision:
    award = team.all_granted(Award)[0]
    names = {id: str(team.players[id]) for id in award.candidates} | {
        hire.id: hire.name for hire in award.hires
    }
    player = forms.TypedChoiceField(
        label="The Man of the Match was",
        choices=list(names.items()),
        coerce=UUID,
        initial=getattr(was, "player", None),
    )
    return Revision({"player": player}, lambda values: name_man_of_the_match(team, player=values["player"]))


def _rank(team: Team, was: e.AdvancementRolled, gain: str, tables: Tables) -> Revision:
    taker = advancement.Prospect(team.players[was.player], team, tables, team.all_granted(Chance)[0])
    choices = [
        (
            f"{table} table",
            [
                (f"{table}:{face}:{each.key}", f"{table} table{f', a {face}' if face else ''}: {each.name}")
                for face in ([0] if taker.has_free_pick(table) else FACES)
                for each in taker.outcome(table, face).gains
            ],
        )
        for table in TABLES
        if not taker.closed(table)
    ]

    def entries(values: Mapping[str, Any]) -> list[e.TeamEntry]:
        table, face, key = values["rank"].split(":")
        after = team.copy()
        made = advancement.roll_advancement(
            after, player=was.player, table=table, roll=Roll((int(face),)), tables=tables
        )
        for entry in made:
            apply(after, entry)
        if after.granted(Choice):
            made += advancement.choose_advancement(after, player=was.player, gain=key, tables=tables)
        return made

    label = f"What {taker.player} rolled and gained"
    return Revision(
        {"rank": forms.ChoiceField(label=label, choices=choices, initial=f"{was.table}:{was.face}:{gain}")},
        entries,
    )


def _revenue(was: e.RevenueBanked) -> Revision:
    def entries(values: Mapping[str, Any]) -> list[e.TeamEntry]:
        if not re.fullmatch(r"[0-9][0-9\s,]*", values["faces"]):
            raise Refusal("Give the faces, such as 6 5 6.")
        faces = tuple(map(int, re.findall("[0-9]", values["faces"])))
        check_faces(Roll(faces), dice=was.dice)
        return [replace(was, faces=faces, amount=sum(faces), by_app=False)]

    faces = forms.CharField(
        label=f"The {words.dice(was.dice)} showed",
        initial=" ".join(map(str, was.faces)),
        help_text="Such as 6 5 6.",
    )
    return Revision({"faces": faces}, entries)
