"""What a league plays with, for all to read and organisers to edit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.db.models import Prefetch, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string

from league.core.journal.write import Caller
from league.core.models import Competition
from league.core.web.access import for_organisers, for_readers
from league.core.web.params import ParamsForm
from league.core.web.responses import announce, page, posted, refusals
from league.core.web.sharing import shared
from league.core.web.stale import filled_from
from league.dreadball.actions import content, seasons
from league.dreadball.forms.content import FacesForm, SeasonsForm, advancement_form, content_form
from league.dreadball.models import Ability, Content, Position, TeamType
from league.dreadball.queries import seeds
from league.dreadball.queries.content import face_names, tables_of, types_on_offer
from league.dreadball.queries.market import MVP_DETAILS
from league.dreadball.queries.seasons import Switch, switched_on, switched_on_in, switches
from rules import words
from rules.dreadball.content import COACHING, TABLES

Face = tuple[str, str]


def _rows(league: Competition) -> dict[str, list[Content]]:
    return _rows_but_staff(league) | {"staff": list(league.staff.all())}


def _rows_but_staff(league: Competition) -> dict[str, list[Content]]:
    named = Prefetch("positions__abilities", Ability.objects.only("name"))
    types = list(league.team_types.filter(is_placeholder=False).prefetch_related(named, "staff"))
    return {
        "team_types": list(types),
        "positions": [position for each in types for position in each.positions.all()],
        "abilities": list(league.abilities.select_related("replaces")),
        "mvps": list(league.mvps.prefetch_related(*MVP_DETAILS)),
    }


def _printed() -> tuple[dict[str, list[str]], list[list[str]]]:
    """The book's advancement tables and free agents."""
    return seeds.read("advancement")["tables"], seeds.read("hires")["free_agents"]


def _tables(league: Competition, read: Iterable[Content] = ()) -> dict[str, list[Face]]:
    """What each face gives, and what the book has there if that differs."""
    abilities = [row for row in read if isinstance(row, Ability)]
    tables, (printed, printed_agents) = tables_of(league, abilities), _printed()
    names = face_names(tables)
    shown = {
        table: [
            (names[now], "" if now == was else names[was])
            for now, was in zip(faces, printed[table], strict=True)
        ]
        for table, faces in tables.faces.items()
    }
    agents = [face.position for face in league.free_agent_faces.select_related("position__team_type")]
    return shown | {
        "Free agent": [
            (str(now), "" if _as_printed(now) == was else f"a {was[1]} from {was[0]}")
            for now, was in zip(agents, printed_agents, strict=True)
        ]
    }


def _as_printed(position: Position) -> list[str | None]:
    return [(row.as_printed or {}).get("name") for row in (position.team_type, position)]


def differences(league: Competition) -> list[str]:
    """Where the league's content is not the book's."""
    rows = [row for kind in _rows(league).values() for row in kind]
    told = _tell_seasons(switched_on(rows))
    told += [line for row in rows for line in _differences_of(row)]
    for table, faces in _tables(league, rows).items():
        told += [
            f"{table} table: a {n} gives {now} (the book has {was})."
            for n, (now, was) in enumerate(faces, start=1)
            if was
        ]
    return told


def rules_details(league: Competition) -> dict[str, Any]:
    budgeted = types_on_offer(league).exclude(event_cash=None) if league.is_event else []
    return {
        "own_content": differences(league),
        "own_budgets": [(str(each), each.event_cash) for each in budgeted],
    }


def reference(league: Competition) -> dict[str, Any]:
    """Abilities with the same summary, such as those that only point to a season's book, share a line."""
    rows = _rows_but_staff(league)
    in_use = {name: [row for row in kind if not row.is_retired] for name, kind in rows.items()}
    alike = defaultdict(list)
    for row in in_use["abilities"]:
        if isinstance(row, Ability):
            alike[row.summary].append(row)
    tables = _tables(league, rows["abilities"]) if league.is_listed else {}
    free_agents = tables.pop("Free agent", [])
    if league.is_event:
        del tables[COACHING]
    return {
        "tables": tables,
        "free_agents": free_agents,
        "team_types": in_use["team_types"],
        "mvps": in_use["mvps"],
        "abilities": dict(sorted(alike.items(), key=lambda line: len(line[1]) > 1)),
    }


def _differences_of(row: Content) -> Iterator[str]:
    if row.is_retired:
        if row.as_printed and not row.pack:
            yield f"{row} is retired."
    elif row.as_printed is None and row.pack and isinstance(row, TeamType | Position):
        if isinstance(row, TeamType):
            yield f"The figures of {row}, from {row.season}, were typed in or copied from another league."
    elif row.as_printed is None:
        yield f"The {row._meta.verbose_name} {row} is this league’s own."
    elif otherwise := row.printed_otherwise:
        yield f"{row} is changed. The {'pack' if row.pack else 'book'} has {words.listed(otherwise)}."


def _tell_seasons(on: list[Switch]) -> list[str]:
    """Every season's team types are where a new league starts, so they are not a difference."""
    teams = [each for each in switches().values() if each.kind is TeamType]
    told = [each for each in on if each not in teams] if set(teams) <= set(on) else on
    return [f"{words.listed(told)} are switched on."] if told else []


@for_readers
def in_play(request: HttpRequest, caller: Caller) -> HttpResponse:
    league, organises = caller.competition, caller.is_organiser
    name = "content-to-edit" if organises else "content"
    lists = shared(request, league, name, lambda: _lists(league, organises=organises))
    return page(request, "dreadball/content/in_play.html", caller, lists=lists)


def _lists(league: Competition, *, organises: bool) -> str:
    rows = _rows(league)
    on = switched_on(row for kind in rows.values() for row in kind)
    off = [each for each in switches().values() if each not in on]

    def is_shown(row: Content) -> bool:
        """An organiser sees what is retired too, unless it went with its whole season."""
        is_switched_off = row.as_printed and any(each.covers(row) for each in off)
        return not row.is_retired or (organises and not is_switched_off)

    shown = {name: list(filter(is_shown, kind)) for name, kind in rows.items()}
    shown["team_types"].sort(key=lambda row: (not (row.as_printed or row.pack), row.pack))
    more = {
        "competition": league,
        "organises": organises,
        "tables": _tables(league, rows["abilities"]),
        "on": on,
    }
    return render_to_string("dreadball/content/lists.html", shown | more)


def _kind(kind: str) -> type[Content]:
    if kind not in content.KINDS:
        raise Http404
    return content.KINDS[kind]


def _done(caller: Caller) -> HttpResponse:
    return redirect("content", caller.competition.slug)


@for_organisers
def add(request: HttpRequest, caller: Caller, kind: str, team_type: int | None = None) -> HttpResponse:
    league, model = caller.competition, _kind(kind)
    if (model is Position) != (team_type is not None):
        raise Http404
    of = get_object_or_404(league.team_types, pk=team_type) if team_type is not None else None
    form = content_form(posted(request), model(competition=league))
    if form.is_valid():
        with refusals(form):
            announce(request, content.add_content(caller, kind=model, values=form.cleaned_data, team_type=of))
            if model is TeamType:
                return redirect("add-position", league.slug, league.team_types.latest("id").pk)
            return _done(caller)
    title = f"New {model._meta.verbose_name}" + (f" for {of}" if of else "")
    return page(request, "dreadball/content/edit.html", caller, form=form, title=title)


@for_organisers
def edit(request: HttpRequest, caller: Caller, kind: str, id: int) -> HttpResponse:
    row = get_object_or_404(_kind(kind), competition=caller.competition, pk=id)
    row.competition = caller.competition
    if retired := ParamsForm(request.POST, retired=forms.CharField()).get("retired"):
        with refusals(request):
            announce(request, content.retire_content(caller, row=row, retired=retired == "yes"))
            return _done(caller)
        return redirect(request.path)
    form = content_form(posted(request), row)
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, content.edit_content(caller, row=row, values=form.cleaned_data))
            return _done(caller)
    return page(
        request, "dreadball/content/edit.html", caller, form=form, filled=filled, title=str(row), row=row
    )


@for_organisers
def edit_table(request: HttpRequest, caller: Caller, table: str) -> HttpResponse:
    league, name = caller.competition, table.capitalize().replace("-", " ")
    offered = (
        Q(team_type__is_retired=False)
        | Q(team_type__pack="")
        | Q(pk__in=league.free_agent_faces.values("position"))
    )
    positions = {
        str(each.pk): each
        for each in league.positions.filter(offered, is_retired=False).select_related("team_type")
    }
    if name in TABLES:
        form = advancement_form(posted(request), league, name)
    elif name == "Free agent":
        now = list(league.free_agent_faces.values_list("position", flat=True))
        form = FacesForm(
            posted(request), choices=[(id, str(each)) for id, each in positions.items()], now=now
        )
    else:
        raise Http404
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            if name in TABLES:
                announce(request, content.set_advancement_table(caller, table=name, faces=form.faces()))
            else:
                announce(
                    request,
                    content.set_free_agent_table(
                        caller, positions=[positions.get(id) for id in form.faces()]
                    ),
                )
            return _done(caller)
    return page(
        request, "dreadball/content/edit.html", caller, form=form, filled=filled, title=f"{name} table"
    )


@for_organisers
def choose_seasons(request: HttpRequest, caller: Caller) -> HttpResponse:
    league = caller.competition
    typed_in = list(league.team_types.filter(as_printed__isnull=True, is_retired=False).exclude(pack=""))
    form = SeasonsForm(
        posted(request), on=switched_on_in(league), has_mvps=not league.is_event, typed_in=typed_in
    )
    filled = filled_from(request, caller, form)
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            announce(request, seasons.choose_seasons(caller, wanted=form.wanted()))
            return _done(caller)
    return page(request, "dreadball/content/seasons.html", caller, form=form, filled=filled)
