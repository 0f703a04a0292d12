from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns import book, demo, present
from campaigns.actions.armies import muster_dice
from campaigns.campaign import Campaign
from campaigns.models import Army
from campaigns.tasks import tasks
from campaigns.views import muster
from league.core.games import Game, Task, Words
from league.core.models import Competition, Entrant
from league.core.verify import against_book
from league.core.write import Caller, Write
from rules.grunt.settings import Settings


class Grunt(Game):
    key = "grunt"
    name = "Grunt"
    words = Words(
        "campaign", "army", "an army", "armies", "commander", "commanders", "aftermath steps", "house value"
    )
    templates = namespace = "campaigns"
    caution = (
        "Much of Grunt’s arithmetic here is our own: the dice for stats, the combat chart, most "
        "victory points, the levels and the prices are house values. If you own the rulebook, type in its "
        "figures under Rules before anyone musters."
    )
    table_orders = {"wins,castles,worth": "Battles won first", "worth,wins,castles": "Worth first"}
    measure_names = {"wins": "battles won", "castles": "castles taken", "worth": "worth"}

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
        if army.its_battles.exists() or Campaign(caller.competition).winner:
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
            book.bring_into_line(army)

    def bring_into_line(self, entrant: Entrant) -> None:
        book.bring_into_line(Army.objects.get(pk=entrant.pk))

    def verify(self, competition: Competition) -> Iterator[str]:
        for army in Campaign(competition).armies.values():
            yield from against_book(army, book.folded, present.disagreements)

    def play_demo(self, caller: Caller, *, teams: int, rounds: int) -> Iterator[int]:
        return demo.play(caller, armies=teams, rounds=rounds)

    def rules_details(self, competition: Competition) -> dict[str, Any]:
        return {"chart": Settings.of(competition.settings).chart}
