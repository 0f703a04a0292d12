"""The guided post-match sequence. The page shows whichever step the team's unused grants say is next."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.core.corrections.previews import digest_of
from league.core.journal.books import live_entries
from league.core.journal.rolls import RollFor
from league.core.journal.stored_json import from_json
from league.core.journal.write import Caller
from league.core.models import AppRoll
from league.core.web.responses import announce, page, posted, refusals
from league.dreadball.actions.post_match import advancement_die, revenue_dice
from league.dreadball.actions.roster import why_not_release
from league.dreadball.actions.several_steps import next_roll, roll_everything, take_steps
from league.dreadball.forms.steps import PURCHASES, StepForm
from league.dreadball.journal.book import cash_held
from league.dreadball.queries.content import tables_of
from league.dreadball.queries.player_cards import cards
from league.dreadball.queries.shop import Shop
from league.dreadball.queries.team_state import read_team
from league.season.actions import steps
from league.season.actions.steps import latest_match
from league.season.models import Match
from league.season.models import Team as TeamRow
from league.season.views.access import team_for_step_takers
from rules.dreadball import roster, sequence
from rules.dreadball.advancement import prospect
from rules.dreadball.book import apply
from rules.dreadball.content import COACHING, TABLES
from rules.dreadball.entries import Played
from rules.dreadball.grants import Award, Choice, Death, Revenue, Turn
from rules.dreadball.post_match import deaths_to_settle, may_afford, must_revive, revive, sell
from rules.dreadball.team import Team

FACES = range(1, 7)
STAGES = ("Award", "Advance", "Revenue", "Spend", "Roster")
# The steps that a correction can leave owing from an earlier match.
OWED: dict[str | None, type[Award | Revenue | Death]] = {
    sequence.AWARD: Award,
    sequence.REVENUE: Revenue,
    sequence.DEAD: Death,
}
HEADINGS = {
    "award": "Man of the Match",
    "advance": "Roll for advancement",
    "choose": "Choose an advancement",
    "revenue": "Roll for revenue",
    "dead": "Revive or sell the dead",
    "spend": "Buy and release",
}


@team_for_step_takers
def post_match(request: HttpRequest, caller: Caller, team: TeamRow) -> HttpResponse:
    form = StepForm(posted(request), asked=request.GET)
    if form.is_valid():
        with refusals(form):
            done = form.take(caller, team)
            # The next page lists all that the app rolled.
            announce(request, [] if form.is_rolling else done)
            if not caller.competition.is_listed:
                return redirect(request.path)
            if form.cleaned_data["do"] in PURCHASES:
                return redirect(_roster(team))
            return _onward(team, has_rolled=form.is_rolling)
    if (latest := latest_match(team)) and latest.is_under_way and not team.due:
        messages.info(request, f"{team} are playing. Their next steps come after this match.")
        return redirect(latest.url("scoresheet"))
    now = read_team(team)
    if not caller.competition.is_listed and not sequence.due(now):
        # An exhibition's side is built on its sheet.
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
        return redirect(caller.competition)
    stage, show = {
        sequence.AWARD: ("Award", _award),
        sequence.ADVANCE: ("Advance", _advance),
        sequence.REVENUE: ("Revenue", _revenue),
        sequence.DEAD: ("Spend", _dead),
        None: ("Spend", _spend),
    }[sequence.due(now)]
    template, context = show(form, caller, team, now)
    return _step_page(request, template, caller, team, now, stage, latest, form=form, **context)


def roll_after_report(caller: Caller, team: TeamRow) -> HttpResponse:
    """The report that this request has saved used its key, and is no news to its sender."""
    caller = replace(
        caller, request_key=caller.request_key and digest_of(caller.request_key), page_version=None
    )
    take_steps(caller, team=team, steps=[partial(roll_everything, team=team)])
    return _onward(team, has_rolled=True)


def _onward(team: TeamRow, *, has_rolled: bool) -> HttpResponse:
    """To the roster, once there is nothing left to do or to buy."""
    now = read_team(team)
    if sequence.due(now) or Shop(team).within_reach(now, cash_held=cash_held(team)):
        return redirect(team.steps_url + "?rolled" * has_rolled)
    return redirect(_roster(team) + "&rolled" * has_rolled)


def _roster(team: TeamRow) -> str:
    return f"{team.get_absolute_url()}?changes"


def _step_page(
    request: HttpRequest,
    template: str,
    caller: Caller,
    team: TeamRow,
    now: Team,
    stage: str,
    match: Match | None,
    **context: Any,
) -> HttpResponse:
    taken, step = list(steps.steps_since(team, match)), sequence.due(now)
    grant = now.granted(OWED[step]) if step in OWED else None
    is_owed = False
    if grant and not (match and grant.match == match.uuid):
        match, is_owed = Match.objects.of(team).get(uuid=grant.match), True
    stages = STAGES[2:] if match and match.is_walkover else STAGES
    return page(
        request,
        f"dreadball/steps/{template}.html",
        caller,
        team=team,
        now=now,
        match=match,
        heading=HEADINGS[template],
        is_coach=caller.coaches(team),
        is_owed=is_owed,
        stages=stages,
        stage=stages.index(stage),
        taken=taken,
        why_not_undo=steps.why_not_undo(caller, team, taken[-1]) if taken else "",
        faces=FACES,
        may_roll_everything=_has_several_rolls(team, now),
        **context,
    )


def _has_several_rolls(row: TeamRow, team: Team) -> bool:
    """Where only one can be left, the step's own button does as much."""
    left = len(sequence.advancing(team)) + sum(isinstance(each, Revenue | Death) for each in team.grants)
    return (left > 1 or bool(team.granted(Award))) and next_roll(row, team) is not None


Shown = tuple[str, dict[str, Any]]


def _award(form: StepForm, caller: Caller, row: TeamRow, team: Team) -> Shown:
    award = team.all_granted(Award)[0]
    candidates = [team.players[id] for id in award.candidates]
    return "award", {
        "award": award,
        "candidates": candidates,
        **RollFor(row, award.match, sequence.AWARD).standing(caller),
    }


def _advance(form: StepForm, caller: Caller, row: TeamRow, team: Team) -> Shown:
    waiting, choice = sequence.advancing(team), team.granted(Choice)
    # The order can matter: there may be one coaching die between two players.
    wanted = str(choice.player) if choice else form.wanted_player
    player = next((each for each in waiting if str(each.id) == wanted), waiting[0])
    taker = prospect(team, player=player.id, tables=tables_of(caller.competition))
    context: dict[str, Any] = {"taker": taker, "card": cards(caller.competition, [player])[0]}
    if choice:
        outcome = taker.outcome(choice.table, choice.face)
        summaries = dict(caller.competition.abilities.values_list("key", "summary"))
        gains = [
            (
                gain,
                f"From {(was := getattr(player, gain.stat))}+ to {was - 1}+."
                if gain.stat
                else summaries[gain.ability],
            )
            for gain in outcome.gains
        ]
        return "choose", context | {"choice": choice, "outcome": outcome, "gains": gains}

    standing = advancement_die(row, taker).standing(caller)
    open_tables = [table for table in TABLES if not taker.closed(table)]
    if (
        isinstance(rolled := standing["rolled"], AppRoll)
        and not standing["may_type"]
        and rolled.table in open_tables
    ):
        open_tables = [rolled.table]
    return "advance", context | standing | {
        "others": [each for each in waiting if each != player],
        "tables": [
            (table, [taker.outcome(table, face) for face in FACES], taker.has_free_pick(table))
            for table in open_tables
        ],
        "chosen_table": form["table"].data or next(iter(open_tables), ""),
        "closed": [reason for table in (player.role, COACHING) if (reason := taker.closed(table))],
    }


def _revenue(form: StepForm, caller: Caller, row: TeamRow, team: Team) -> Shown:
    revenue = team.all_granted(Revenue)[0]
    return "revenue", {
        "revenue": revenue,
        "dice": form.typed_dice(revenue.dice),
        **revenue_dice(row, revenue).standing(caller),
    }


def _dead(form: StepForm, caller: Caller, row: TeamRow, team: Team) -> Shown:
    deaths, held = deaths_to_settle(team), cash_held(row)
    shown = cards(caller.competition, [team.players[death.player] for death in deaths])
    return "dead", {
        "cash_held": held,
        "dead": [
            {
                "death": death,
                "card": card,
                "may_afford": may_afford(death, cash=team.cash - held),
                "must_revive": must_revive(death, cash=team.cash - held),
                "fates": list(_fates(row, team, death, held)),
            }
            | RollFor(row, death.match, sequence.DEAD, str(death.player)).standing(caller)
            for death, card in zip(deaths, shown, strict=True)
        ],
    }


def _fates(row: TeamRow, team: Team, death: Death, held: int) -> Iterator[dict[str, Any]]:
    """What the team could buy after each way of settling its last death, once no die is left to roll."""
    is_affordable, entries = may_afford(death, cash=team.cash - held), {}
    if is_affordable and death.price is None:
        return
    if is_affordable:
        entries["revive"] = revive(team, player=death.player)
    if not must_revive(death, cash=team.cash - held):
        entries["sell"] = sell(team, player=death.player, cash_held=held)
    shop = Shop(row)
    for step, [entry] in entries.items():
        apply(after := team.copy(), entry)
        if wares := shop.within_reach(after, cash_held=held):
            yield {"step": step, "cash": after.cash - held, "wares": wares}


def _spend(form: StepForm, caller: Caller, row: TeamRow, team: Team) -> Shown:
    if not team.granted(Turn):
        return "spend", {"no_turn": "In this league a bye or a forfeit win gives no turn to buy."}
    shop = Shop(row)
    latest = live_entries(row).filter(kind=Played.kind).reverse()[:1]
    played = [from_json(entry.data, Played) for entry in latest]
    return "spend", {
        "wares": shop.wares(team),
        "cash_held": cash_held(row),
        "earned_nothing": bool(played) and not any(isinstance(each, Revenue) for each in played[0].grants),
        "why_not_release": roster.why_not_release(team, shop.settings) or why_not_release(caller, row),
    }
