"""The match report as one form: turning a Report into fields, and the fields back into a Report."""

from collections.abc import Iterator
from typing import Any, cast
from uuid import UUID

from django import forms

from league.core.web.params import FlagField, ParamsForm
from league.core.web.stale_parts import ListPart, Part
from league.dreadball.queries.matches import MatchFacts, counts_both_scores
from league.season.forms.matches import SeenForm
from league.season.models import Match, Team
from rules.dreadball.report import BEST_STRIKE, MOST_SCORED, Injury, Member, Report, Strike
from rules.dreadball.report_words import Details
from rules.dreadball.result import CONCEDED, FULL_TIME, NO_THROWER, STOPPED, SUDDEN_DEATH
from rules.refusal import Refusal
from rules.results import SIDES, Side, other

# A strike ends the rush, so there are at most fourteen, and one in sudden death.
STRIKE_ROWS = 15
INJURY_ROWS, MOST_INJURY_ROWS = 6, 60
MOST_FANS = 200
# A side, its team, and each shirt's key, number, name and position.
Rack = tuple[Side, Team, list[tuple[str, str, str, str]]]


class Tiles(forms.RadioSelect):
    template_name = "dreadball/tiles.html"


def _number(most: int, **options: Any) -> forms.TypedChoiceField:
    choices = [(str(n), str(n)) for n in range(1, most + 1)]
    return forms.TypedChoiceField(
        choices=choices, coerce=int, empty_value=None, required=False, widget=Tiles, **options
    )


def endings_with_a_loser(match: Match) -> dict[str, str]:
    """Choices whose value is the ending, a colon, and the side that lost."""
    return {
        f"{ending}:{side}": f"{team} {told}"
        for ending, told in ((CONCEDED, "conceded"), (NO_THROWER, "had nobody to throw in sudden death"))
        for side, team in match.teams.items()
    }


class ReportButtons(ParamsForm):
    """The first four bring the form back as it was typed, unsaved."""

    more = FlagField()
    revise = FlagField()
    settle = FlagField()
    waive = FlagField()
    to_scoresheet = FlagField()
    result_only = FlagField()
    take_back = FlagField()
    roll_everything = FlagField()

    @property
    def saves(self) -> bool:
        return not any(map(self.get, ("more", "revise", "settle", "waive")))


class ReportForm(SeenForm):
    """A player is named by their side and the start of their id; a side alone means someone of that team."""

    mode = forms.ChoiceField(
        label="How to give the result",
        choices=[("margin", "Winner and margin"), ("strikes", "Strike by strike")],
        widget=Tiles,
    )
    winner = forms.ChoiceField(label="Who won", required=False, widget=forms.RadioSelect)
    ending = forms.ChoiceField(label="How it ended", required=False)
    loser_score = forms.IntegerField(
        label="Strike points that the loser scored",
        help_text="In a draw, give what each side scored.",
        required=False,
        min_value=0,
        max_value=MOST_SCORED,
    )
    # A player who was bought after the page was loaded was not unticked.
    listed = forms.CharField(required=False, widget=forms.HiddenInput)
    fans_not_counted = forms.BooleanField(required=False, label="Nobody counted: no Man of the Match")

    def __init__(self, data: Any, *, match: Match, facts: MatchFacts) -> None:
        """It opens with the report in `facts`."""
        self.match, self.facts, self.pressed = match, facts, ReportButtons(data or {})
        self.names = names = {side: team.name for side, team in match.teams.items()}
        self.members = {
            _key(side, member.id): member for side in SIDES for member in facts.line_ups[side].members
        }
        super().__init__(data, initial={"seen": match.version, **self._initial(facts.report or Report())})
        draw = [("draw", "A draw")] if facts.settings.allow_draws else []
        self._offer("winner", [*names.items(), *draw])
        self._offer("ending", list(self._endings()))
        widest = facts.settings.landslide_margin - 1 + BEST_STRIKE
        self.fields["margin"] = _number(widest, label="By how much")
        self.asks_both_scores = counts_both_scores(match) or self.initial["loser_score"] is not None

        self.throwers, self.everyone = self._racks(throwers=True), self._racks()
        for n in range(max(STRIKE_ROWS, len(facts.report.strikes) if facts.report else 0)):
            self.fields[f"scorer{n}"] = self._player_field(f"Strike {n + 1}: who scored?", self.throwers)
            self.fields[f"points{n}"] = _number(BEST_STRIKE, label=f"Points for strike {n + 1}")
        for n in range(self._injury_rows()):
            self.fields[f"victim{n}"] = self._player_field(f"Injury {n + 1}: who was hurt?", self.everyone)
            self.fields[f"by{n}"] = self._player_field(f"Who caused injury {n + 1}?", self.everyone)
            self.fields[f"killed{n}"] = forms.BooleanField(required=False, label="Killed")
        for side in SIDES:
            self.fields[f"played_{side}"] = forms.MultipleChoiceField(
                label=names[side],
                required=False,
                widget=forms.CheckboxSelectMultiple,
                choices=[(key, _label(member)) for key, member in self._of(side)],
            )
            self.fields[f"fans_{side}"] = forms.IntegerField(
                label=names[side], required=False, min_value=0, max_value=MOST_FANS
            )
        for field in self.fields.values():
            field.error_messages["invalid_choice"] = (
                "That is no longer a choice: the roster may have changed."
            )

    @property
    def strike_rows(self) -> list[list[forms.BoundField]]:
        return self._rows("scorer", "points")

    @property
    def injury_rows(self) -> list[list[forms.BoundField]]:
        return self._rows("victim", "by", "killed")

    @property
    def someone_sat_out(self) -> bool:
        return sum(len(self[f"played_{side}"].value() or ()) for side in SIDES) < len(self.members)

    def report(self) -> Report:
        data = self.cleaned_data
        every_strike = data["mode"] == "strikes"
        ending, _, loser = data["ending"].partition(":")
        winner: Side | None = None
        if not every_strike and data["winner"] in SIDES:
            winner = data["winner"]
        if loser:
            if not every_strike and data["winner"] not in ("", other(loser)):
                raise Refusal(f"The match ended that way only if {self.names[other(loser)]} won.")
            winner = other(loser)
        elif ending == NO_THROWER and winner:
            raise Refusal(f"A match that ended that way is a draw, so {self.names[winner]} did not win it.")
        elif not every_strike and not data["winner"]:
            raise Refusal("Say who won.")
        ticked = {*data["played_home"], *data["played_away"]}
        return Report(
            winner=winner,
            # The page hides the margin where it has no meaning, and a radio button cannot be cleared.
            margin=data["margin"] if winner and not every_strike and not loser else None,
            ending=ending,
            every_strike=every_strike,
            strikes=tuple(self._strikes()),
            injuries=tuple(self._injuries()),
            sat_out=tuple(
                member.id
                for key, member in self.members.items()
                if key in data["listed"].split() and key not in ticked
            ),
            fans=self._fans(),
            loser_score=None if every_strike or ending == CONCEDED else data["loser_score"],
        )

    def parts(self) -> list[Part]:
        """What it was filled from."""
        report = self.facts.report or Report()
        told, ending = Details(report, self.facts.line_ups), self.initial["ending"]

        strikes, injuries = (
            [box for row in rows for box in row] for rows in (self.strike_rows, self.injury_rows)
        )
        # Two lists that each claim to be the whole match cannot be added together.
        is_another_account = self.data.get("mode") == "strikes" and not self.match.is_under_way

        def boxes(*names: str) -> list[forms.BoundField]:
            return [self[name] for name in names]

        return [
            self.saved_report(self.match),
            Part("The result", self._result_told(), boxes("mode", "winner", "margin", "loser_score")),
            Part("How it ended", dict(self._endings()).get(ending, "") if ending else "", boxes("ending")),
            ListPart("Strikes", "; ".join(told.strikes), strikes, width=2, combines=not is_another_account),
            ListPart("Injuries", "; ".join(told.injuries), injuries, width=3),
            Part("Fans", told.fans, boxes("fans_home", "fans_away", "fans_not_counted")),
            Part("Sat out", told.sat_out, boxes("played_home", "played_away", "listed")),
        ]

    def _result_told(self) -> str:
        if (report := self.facts.report) is None:
            return ""
        if report.every_strike:
            home, away = (sum(each.points for each in report.strikes if each.side == side) for side in SIDES)
            return f"{self.names['home']} {home}, {self.names['away']} {away}, by the strikes"
        told = f"{self.names[report.winner]} won" if report.winner else "a draw"
        told += f" by {report.margin}" if report.margin else ""
        return told + ("" if report.loser_score is None else f", and the loser scored {report.loser_score}")

    def _strikes(self) -> Iterator[Strike]:
        for n, (scorer, points) in enumerate(self._cleaned(self.strike_rows), start=1):
            if scorer and not points:
                raise Refusal(f"Say how many points strike {n} was worth.")
            if scorer:
                yield Strike(_side(scorer), points, self._id(scorer))

    def _injuries(self) -> Iterator[Injury]:
        for victim, by, killed in self._cleaned(self.injury_rows):
            if victim:
                if by and _side(by) == _side(victim):
                    raise Refusal(
                        f"An injury is caused by an opponent, not by another of {self.names[_side(by)]}."
                    )
                yield Injury(side=_side(victim), victim=self._id(victim), by=self._id(by), killed=killed)

    def _fans(self) -> tuple[int, int] | None:
        home, away = self.cleaned_data["fans_home"], self.cleaned_data["fans_away"]
        if (home is None) != (away is None):
            raise Refusal("Give the fans of both teams, even if one had 0.")
        return None if home is None else (home, away)

    def _initial(self, report: Report) -> dict[str, Any]:
        has_loser = report.winner and report.ending in (CONCEDED, NO_THROWER)
        is_draw = self.facts.report and not report.every_strike and not report.winner
        initial: dict[str, Any] = {
            "mode": "strikes" if report.every_strike else "margin",
            "winner": "draw" if is_draw else report.winner,
            "margin": report.margin,
            "loser_score": report.loser_score,
            "ending": f"{report.ending}:{other(report.winner)}"
            if report.winner and has_loser
            else report.ending,
            "listed": " ".join(self.members),
        }
        for side, fans in zip(SIDES, report.fans or (None, None), strict=True):
            initial[f"fans_{side}"] = fans
            initial[f"played_{side}"] = [
                key for key, member in self._of(side) if member.id not in report.sat_out
            ]
        for n, strike in enumerate(report.strikes):
            initial |= {f"scorer{n}": _key(strike.side, strike.player), f"points{n}": strike.points}
        for n, injury in enumerate(report.injuries):
            initial[f"victim{n}"], initial[f"killed{n}"] = _key(injury.side, injury.victim), injury.killed
            initial[f"by{n}"] = _key(other(injury.side), injury.by) if injury.by else ""
        return initial

    def _injury_rows(self) -> int:
        sent = sum(f"victim{n}" in self.data for n in range(MOST_INJURY_ROWS))
        more = INJURY_ROWS if "more" in self.data else 0
        stored = len(self.facts.report.injuries) + 1 if self.facts.report else 0
        # A stale form needs room for both the stored and the typed.
        typed = sum(bool(self.data.get(f"victim{n}")) for n in range(MOST_INJURY_ROWS))
        return min(MOST_INJURY_ROWS, max(INJURY_ROWS, stored + typed, sent + more))

    def _endings(self) -> Iterator[tuple[str, str]]:
        yield from [(FULL_TIME, "At full time, or by a landslide"), (SUDDEN_DEATH, "In sudden death")]
        yield STOPPED, "Stopped early"
        yield from endings_with_a_loser(self.match).items()
        if self.facts.settings.allow_draws:
            yield NO_THROWER, "Drawn: neither had anyone to throw"

    def _racks(self, *, throwers: bool = False) -> list[Rack]:
        racks = []
        for side, team in self.match.teams.items():
            shirts = [
                (key, "★" if each.hired else str(each.number), each.name, _about(each))
                for key, each in self._of(side)
                if each.can_throw or not throwers
            ]
            racks.append((side, team, [*shirts, (_key(side, None), "?", "Not sure", "")]))
        return racks

    def _player_field(self, label: str, racks: list[Rack]) -> forms.ChoiceField:
        """Django copies a plain list twice for each field, and a callable's only when it is used."""
        return forms.ChoiceField(
            label=label,
            choices=lambda: [(key, name) for *_, shirts in racks for key, _, name, _ in shirts],
            required=False,
        )

    def _offer(self, name: str, choices: list[Any]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def _of(self, side: Side) -> list[tuple[str, Member]]:
        return [(key, member) for key, member in self.members.items() if _side(key) == side]

    def _id(self, key: str) -> UUID | None:
        return self.members[key].id if key in self.members else None

    def _rows(self, *columns: str) -> list[list[forms.BoundField]]:
        count = sum(name.startswith(columns[0]) for name in self.fields)
        return [[self[f"{column}{n}"] for column in columns] for n in range(count)]

    def _cleaned(self, rows: list[list[forms.BoundField]]) -> list[list[Any]]:
        return [[self.cleaned_data[field.name] for field in row] for row in rows]


def _key(side: Side, player: UUID | None) -> str:
    return side[0] + (player.hex[:8] if player else "")


def _side(key: str) -> Side:
    return "home" if key[0] == "h" else "away"


def _about(member: Member) -> str:
    return ", ".join(filter(None, [member.beside_name, member.hired]))


def _label(member: Member) -> str:
    return f"{member} ({about})" if (about := _about(member)) else str(member)
