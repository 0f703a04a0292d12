"""An import under way: what a sheet may do to a competition, each kept so that it can be undone."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar, cast

from django.db.models import Model

from league.core.game.interface import game_of
from league.core.journal.sync import sync_books
from league.core.journal.write import Write
from league.core.models import COLOURS, Action, Entrant
from league.core.models.options import options_of
from league.sheets.files import cells
from league.sheets.names import Names
from league.sheets.questions import Question
from league.sheets.rows import Row
from rules import words
from rules.refusal import Refusal

M = TypeVar("M", bound=Model)
E = TypeVar("E", bound=Entrant)


@dataclass
class Importing:
    """`counts` make the history's sentence, `told` is for the preview, and `notes` are what was assumed."""

    write: Write
    dates: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    counts: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What it replaces of other people's work.
    removes: list[str] = field(default_factory=list)
    # The results that it replaces, which the preview puts first.
    overwrites: list[str] = field(default_factory=list)
    # The causes of the faults that an answer about the dates would clear.
    unclear_dates: list[str] = field(default_factory=list)
    # The names of those that would have been founded but for a fault.
    unfounded: list[str] = field(default_factory=list)
    # The names that the organiser has said are slips, with the name that each stands for.
    also_called: dict[str, str] = field(default_factory=dict)
    founded: list[int] = field(default_factory=list)
    openings: list[int] = field(default_factory=list)
    concerned: set[int] = field(default_factory=set)
    made: dict[str, list[int]] = field(default_factory=dict)
    altered: dict[tuple[str, int], dict[str, list[Any]]] = field(default_factory=dict)

    def count(self, number: int, one: str, many: str = "") -> None:
        if number:
            self.counts.append(words.count(number, one, many))

    def ask(self, kind: str, about: str, text: str, answers: Mapping[str, str]) -> str | None:
        """The answer to this, or to all of its kind. While there is none, the import cannot be saved."""
        given = (self.answers.get(key) for key in (f"{kind}:{about}", kind))
        question = Question(
            kind, about, text, answers, next((each for each in given if each in answers), None)
        )
        self.questions[question.key] = question
        return question.answer

    @property
    def unanswered(self) -> list[Question]:
        return [each for each in self.questions.values() if each.answer is None]

    def entrants(self, kind: type[E]) -> Names[E]:
        competition = self.write.competition
        rows = kind._default_manager.filter(competition=competition, is_disbanded=False)
        for each in rows:
            each.competition = competition
        called = competition.words
        hint = f"This {called.competition} has none yet: import its {called.entrants} first."
        named: list[Entrant] = [
            *rows,
            *(kind(pk=-n, name=name) for n, name in enumerate(self.unfounded, start=1)),
        ]
        names = Names(
            f"{called.entrant} called", ((each.name, cast(E, each)) for each in named), if_none=hint
        )
        for slip, meant in self.also_called.items():
            if found := names.get(meant):
                names.add(slip, found)
        return names

    def entrant(self, row: Row, column: str, names: Names[E], *, needed: bool = True) -> E | None:
        found = row.one_of(column, names, needed=needed)
        if found and found.pk < 0:
            row.is_lost = True
            return None
        return found

    def days(self, rows: Sequence[Row], column: str) -> dict[Row, date]:
        """Read together, since one date can show whether the others put the day or the month first."""
        dated, found = [row for row in rows if row.text(column)], {}
        for row, day in zip(
            dated, cells.days([row.text(column) for row in dated], order=self.dates), strict=True
        ):
            if isinstance(day, date):
                found[row] = day
            else:
                row.fault(column, day)
                if isinstance(day, cells.DayOrMonth):
                    self.unclear_dates.append(str(day))
        return found

    def found(
        self, names: Names[E], kind: type[E], name: str, act: Callable[..., list[Action]], **more: Any
    ) -> E:
        """`act` is the game's own action for founding one."""
        competition = self.write.competition
        worn = Counter(competition.entrants.filter(is_disbanded=False).values_list("colour", flat=True))
        act(self.write, name=name, colour=min(COLOURS, key=worn.__getitem__), is_mine=False, **more)
        entrant = cast(E, kind._default_manager.filter(competition=competition).latest("pk"))
        entrant.competition = competition
        for near in names.nearest(name, 0.88):
            if names.find(near).pk not in self.founded:
                self.notes.append(f"{name} is created as new, though its name is much like {near}.")
        names.add(name, entrant)
        self.founded.append(entrant.pk)
        self.concerned.add(entrant.pk)
        return entrant

    def reopen(self, entrant: Entrant, opening: Any, summary: str) -> None:
        """The entry takes the place of its whole book, which holds no match yet."""
        book = list(
            Action.objects.filter(entries__entrant=entrant, is_live=True).distinct().order_by("place")
        )
        books = game_of(self.write.competition).books
        if books is None:
            raise Refusal(f"{entrant} have no book.")
        self.removes += [
            f"What {step.actor_name} did for {entrant}, wherever the sheet says otherwise: {step.summary}"
            for step in book
            if not step.is_minor
        ]
        done = self.write.record(summary, entrant, is_minor=True, replacing=book[0], voiding=book[1:])
        books.append(self.write, entrant, done, [opening])
        sync_books(self.write)
        self.told.append(summary)
        self.openings.append(done.pk)
        self.concerned.add(entrant.pk)

    def make(self, rows: Iterable[M]) -> list[M]:
        """Plain rows of one kind."""
        if made := list(rows):
            type(made[0])._default_manager.bulk_create(made)
            self.made.setdefault(made[0]._meta.label, []).extend(each.pk for each in made)
        return made

    def alter(self, row: Model, **values: Any) -> bool:
        """Whether that changed anything."""
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        if "version" in changed:
            # Kept even if unchanged, so that a dispute of the new version goes when that is undone.
            changed = {name: getattr(row, name) for name in options_of(type(row)).agreement_fields} | changed
        for name, value in changed.items():
            kept = self.altered.setdefault((row._meta.label, row.pk), {})
            kept[name] = [kept.get(name, [getattr(row, name)])[0], value]
            setattr(row, name, value)
        if changed:
            type(row)._default_manager.filter(pk=row.pk).update(**changed)
        return bool(changed)
