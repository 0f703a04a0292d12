from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from campaigns.models import Unit
from campaigns.queries.battle_stories import stories_of
from campaigns.queries.campaign import Campaign
from campaigns.queries.chronicle import Chronicle, page_with
from league.core.journal.write import Caller
from league.core.web.access import for_readers
from league.core.web.params import NumberField, ParamsForm
from league.core.web.responses import page
from rules.grunt.settings import GRUNT


class ReadingForm(ParamsForm):
    """`at` is the anchor of a turn, a battle or a chapter, and stands for the page that has it."""

    order = forms.ChoiceField(choices=[("story", "story")], required=False)
    at = forms.CharField(required=False)
    page = NumberField()


@for_readers
def chronicle(request: HttpRequest, caller: Caller) -> HttpResponse:
    campaign, asked = Campaign(caller.competition), ReadingForm(request.GET)
    whole, from_the_start = Chronicle(campaign), bool(asked.get("order"))
    pages = whole.pages(from_the_start=from_the_start)
    found = page_with(anchor := asked.get("at"), pages)
    shown = Paginator(pages, 1).get_page(found or asked.get("page"))
    stories = stories_of(
        campaign, [each.battle for section in shown[0] for each in section.passages if each.battle]
    )
    response = page(
        request,
        "campaigns/chronicle.html",
        caller,
        pages=shown,
        sections=[
            (section, [(each, each.battle and stories.get(each.battle.pk)) for each in section.passages])
            for section in shown[0]
        ],
        from_the_start=from_the_start,
        contents=list(whole.contents),
        goes_by_turns=campaign.goes_by_turns,
        winner=None if (shown.has_next() if from_the_start else shown.has_previous()) else campaign.winner,
    )
    if found:
        # htmx is not told the fragment of an address that a form was redirected to.
        response["HX-Reswap"] = f"innerHTML show:#{anchor}:top"
    return response


@for_readers
def fallen(request: HttpRequest, caller: Caller) -> HttpResponse:
    campaign = Campaign(caller.competition)
    dead = Unit.objects.filter(army__competition=caller.competition, is_undone=False).exclude(fell_in=None)
    with_deaths = set(dead.order_by().values_list("fell_in", flat=True).distinct())
    # They keep the numbers that the chronicle gives them.
    numbered = [
        (n, battle) for n, battle in enumerate(campaign.fought, start=1) if battle.uuid in with_deaths
    ]
    shown = Paginator(numbered[::-1], 10).get_page(request.GET.get("page"))
    dead = dead.filter(fell_in__in=[battle.uuid for _, battle in shown])
    grunts = {
        (battle, army): n
        for battle, army, n in dead.filter(rank=GRUNT)
        .order_by()
        .values_list("fell_in", "army")
        .annotate(Count("id"))
    }
    named = list(dead.exclude(rank=GRUNT))
    rolls = [
        (
            number,
            battle,
            [
                (
                    army,
                    [unit for unit in named if (unit.fell_in, unit.army_id) == (battle.uuid, army.pk)],
                    grunts.get((battle.uuid, army.pk), 0),
                )
                for army in battle.armies.values()
            ],
        )
        for number, battle in shown
    ]
    return page(request, "campaigns/fallen.html", caller, rolls=rolls, pages=shown)
