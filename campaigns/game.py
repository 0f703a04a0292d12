from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns import book, demo, odds, past, present, records
from campaigns.actions.armies import adjust_money, muster_dice
from campaigns.actions.battles import REPORT
from campaigns.campaign import Campaign
from campaigns.models import Army, Battle
from campaigns.news import CampaignNews
from campaigns.tasks import desk, tasks
from campaigns.views import armies, muster
from league.core.games import Game, Matter, Revision, Task, Words
from league.core.mending import bring_into_line
from league.core.models import Action, Competition, Entrant
from league.core.odds import Figure
from league.core.previews import Figures
from league.core.verify import against_book
from league.core.write import Caller, Write
from rules.grunt import aftermath
from rules.grunt.settings import Settings


class Grunt(Game):
    key = "grunt"
    name = "Grunt"
    words = Words(
        "campaign",
        "army",
        "an army",
        "armies",
        "commander",
        "commanders",
        "aftermath steps",
        "house value",
        "campaign",
    )
    templates = namespace = "campaigns"
    caution = (
        "Much of Grunt’s arithmetic here is our own: the dice for stats, the combat chart, most "
        "victory points, the levels and the prices are house values. If you own the rulebook, type in its "
        "figures under Rules before anyone musters."
    )
    news = CampaignNews()
    odds = odds.FORMS
    records = records.SECTIONS
    table_orders = {"wins,castles,worth": "Battles won first", "worth,wins,castles": "Worth first"}
    measure_names = {"wins": "battles won", "castles": "castles taken", "worth": "worth"}

    books = book.BOOKS
    adjustments = frozenset([adjust_money.__name__])
    reports = frozenset([REPORT])

    def own_tabs(self, caller: Caller) -> dict[str, str]:
        return {"Overview": "campaign", "Chronicle": "chronicle", "The fallen": "fallen"}

    def url(self, competition: Competition) -> str:
        return competition.url("campaign")

    def entrant_url(self, entrant: Entrant) -> str:
        return entrant.url("army")

    def organiser_links(self, competition: Competition) -> dict[str, str]:
        routes = {
            "Type in the book’s values": "change-rules",
            "Set up a battle": "challenge",
            "End or reopen the campaign": "end",
        }
        return {label: competition.url(route) for label, route in routes.items()}

    def found_page(self, request: HttpRequest, caller: Caller) -> HttpResponse:
        return muster.found(request, caller)

    def why_not_disband(self, caller: Caller, entrant: Entrant) -> str:
        army = Army.objects.get(pk=entrant.pk)
        if army.its_battles.exists() or caller.competition.has_ended:
            return f"{army} have a battle or a challenge to their name, so they cannot be disbanded."
        if muster_dice(army).stored() and not caller.is_organiser:
            return "The app has rolled this army, and that roll stands. Only an organiser can disband it."
        return ""

    def tasks(self, caller: Caller) -> list[Task]:
        return tasks(caller, Campaign(caller.competition))

    def set_up(self, competition: Competition) -> None:
        """All of Grunt's data is in its settings."""

    def rules_changed(self, write: Write) -> None:
        """How Grunts are counted changes every army's worth."""
        for army in Campaign(write.competition).armies.values():
            bring_into_line(write, army)

    def keep(self, write: Write, entrant: Entrant, state: Any) -> None:
        present.bring_into_line(Army.objects.get(pk=entrant.pk), state)

    def headline(self, entrant: Entrant, state: Any) -> str:
        return past.headline(state, Settings.of(entrant.competition.settings))

    def figures(self, competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
        return past.figures(competition, entrants, subject)

    def revision(self, entrant: Entrant, before: Any, entries: Sequence[Any]) -> Revision | None:
        return past.revision(entrant.competition, before, entries)

    def corrected(self, write: Write, entrants: Sequence[Entrant]) -> Iterator[str]:
        yield from past.refunded_kit(write, entrants)
        for battle in Campaign(write.competition).under_way:
            if battle.status == Battle.Status.SET_UP and {battle.home_id, battle.away_id} & {
                each.pk for each in entrants
            }:
                yield (
                    f"{battle} is under way, with the armies that it was set up with. "
                    "To change those, call it off."
                )

    def correction_url(self, competition: Competition, done: Action) -> str:
        if done.verb == REPORT:
            return competition.battles.get(uuid=str(done.subject)).url("correct")
        return super().correction_url(competition, done)

    def desk(self, competition: Competition) -> Iterator[Matter]:
        return desk(Campaign(competition))

    def verify(self, competition: Competition) -> Iterator[str]:
        for army in Campaign(competition).armies.values():
            yield from against_book(army, book.folded, present.disagreements)

    def play_demo(self, caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
        return demo.play(caller, armies=teams, rounds=rounds)

    def settings_for_odds(self, entrant: Entrant) -> Mapping[str, Any]:
        return odds.settings_for(Army.objects.get(pk=entrant.pk))

    def figures_for_odds(self, entrant: Entrant) -> dict[str, list[Figure]]:
        return odds.figures(Army.objects.select_related("competition").get(pk=entrant.pk))

    def sheet_details(self, entrant: Entrant) -> dict[str, Any]:
        return armies.sheet(Army.objects.get(pk=entrant.pk))

    def reference_details(self, competition: Competition) -> dict[str, Any]:
        settings = Settings.of(competition.settings)
        return {"settings": settings, "chart": settings.chart, "levels": aftermath.levels(settings)}

    def rules_details(self, competition: Competition) -> dict[str, Any]:
        return {"chart": Settings.of(competition.settings).chart}
