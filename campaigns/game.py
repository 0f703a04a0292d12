"""Grunt, as the shared layers see it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any
from uuid import UUID

from campaigns import demo, odds, records
from campaigns.actions.armies import muster_dice
from campaigns.actions.one_offs import ROUTES, OneOffBattles
from campaigns.corrections import consequences, figures, revisions
from campaigns.journal import book, checkpoints, saving
from campaigns.kept import GruntBuilder
from campaigns.models import Army, Battle, Unit
from campaigns.queries.battle_names import BattleNames
from campaigns.queries.calendars import CALENDARS
from campaigns.queries.campaign import Campaign
from campaigns.queries.desk import desk
from campaigns.queries.disputes import REPORT
from campaigns.queries.kingdom_names import require_own_name
from campaigns.queries.news import CampaignNews
from campaigns.queries.next_battles import agenda
from campaigns.queries.tasks import tasks
from campaigns.queries.turn_tasks import ways_to_a_battle
from campaigns.queries.turns import faults
from league.core.corrections.previews import Figures
from league.core.game.agenda import Agenda
from league.core.game.interface import Game
from league.core.game.outline import Words
from league.core.game.parts import Corrections, Events, Format, Odds, Revision
from league.core.game.played import Played
from league.core.game.tasks import Matter, Task
from league.core.journal.verify import against_book
from league.core.journal.write import Caller, Write
from league.core.models import Action, Competition, Entrant
from rules.grunt.settings import Settings


class CampaignFormat(Format):
    calendars = CALENDARS

    def tabs(self, caller: Caller) -> dict[str, str]:
        # With no turns, the map has no neighbours to show, and the chronicle has the battles.
        pages = [("Kingdoms", "kingdoms"), ("Chronicle", "chronicle")]
        first, second = pages if Campaign(caller.competition).goes_by_turns else reversed(pages)
        return dict([("Home", "campaign"), first, ("Table", "table"), second, ("The fallen", "fallen")])

    def organiser_links(self, competition: Competition) -> dict[str, str]:
        routes = {
            "Type in the rulebook’s values": "change-rules",
            "Type in the Battle Cards": "deck",
            **ways_to_a_battle(Campaign(competition)),
            "End or reopen the campaign": "end",
        }
        return {label: competition.url(route) for label, route in routes.items()}

    def tasks(self, caller: Caller) -> list[Task]:
        return tasks(caller, Campaign(caller.competition))

    def agenda(self, caller: Caller) -> Agenda:
        return agenda(caller, Campaign(caller.competition))

    def desk(self, competition: Competition) -> Iterator[Matter]:
        return desk(Campaign(competition))

    def why_not_disband(self, caller: Caller, entrant: Entrant) -> str:
        army = Army.objects.get(pk=entrant.pk)
        if Battle.of(army).exists() or caller.competition.has_ended:
            return f"{army} have a battle or a challenge to their name, so they cannot be disbanded."
        if muster_dice(army).stored() and not caller.is_organiser:
            return "The app has rolled this army, and that roll stands. Only an organiser can disband it."
        return ""

    def figures(self, competition: Competition, entrants: Sequence[Entrant], subject: UUID | None) -> Figures:
        return figures.figures(competition, entrants, subject)

    def table_figures(self, competition: Competition) -> Figures:
        return figures.table_figures(competition)

    def played(self, competitions: Sequence[Competition]) -> list[Played]:
        battles = Battle.objects.filter(competition__in=competitions, status=Battle.Status.OVER)
        return [
            Played(each.fought_at, each.home_id, each.away_id, each.verdict("home"), "battle", each.pk)
            for each in battles.only("fought_at", "home", "away", "winner")
            if each.fought_at
        ]

    def honours(self, entrants: Sequence[Entrant]) -> dict[int, list[str]]:
        return {each.pk: ["Won the campaign"] for each in entrants if each.competition.champion_id == each.pk}

    def occasions(self, competition: Competition, subjects: Collection[UUID]) -> dict[UUID | None, str]:
        if not subjects:
            return {}
        names = BattleNames(competition)
        return {id: names.without_brackets(id) for id in subjects if id in names.armies}


class GruntEvents(Events):
    def rules_changed(self, write: Write) -> None:
        """How Grunts are counted changes every army's worth."""
        for army in Campaign(write.competition).armies.values():
            saving.save_army(army, book.folded(army))

    def renamed(self, write: Write, entrant: Entrant) -> None:
        require_own_name(write.competition, Army.objects.get(pk=entrant.pk))


class GruntCorrections(Corrections):
    adjustments = frozenset(["adjust_money"])
    reports = frozenset([REPORT])

    def url(self, competition: Competition, done: Action) -> str:
        if done.verb == REPORT:
            return competition.battles.get(uuid=str(done.subject)).url("correct")
        return super().url(competition, done)

    def revision(self, entrant: Entrant, before: Any, entries: Sequence[Any]) -> Revision | None:
        return revisions.revision(entrant, before, entries)

    def headline(self, entrant: Entrant, state: Any) -> str:
        return figures.headline(state, Settings.of(entrant.competition.settings))

    def corrected(self, write: Write, entrants: Sequence[Entrant]) -> Iterator[str]:
        consequences.refuse_to_refund(write, entrants)
        yield from consequences.needless_leaders(write.competition, entrants)
        yield from consequences.battles_in_the_way(write.competition, entrants)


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
    home_route, entrant_route = "campaign", "army"
    caution = (
        "Much of Grunt’s arithmetic here is our own: the dice for stats, the combat chart, most "
        "victory points, the levels and the prices are house values. If you own the rulebook, type in its "
        "figures under Rules before anyone musters."
    )
    first_choices = ("battles_by",)
    table_orders = {"wins,castles,worth": "Battles won first", "worth,wins,castles": "Worth first"}
    measure_names = {"wins": "battles won", "castles": "castles taken", "worth": "worth"}

    format = CampaignFormat()
    news = CampaignNews()
    events = GruntEvents()
    corrections = GruntCorrections()
    books = book.BOOKS
    builder = GruntBuilder()
    one_offs = OneOffBattles()
    unlisted_routes = ROUTES
    odds = Odds(odds.FORMS, odds.figures, odds.settings_for)
    records = records.SECTIONS
    demo = staticmethod(demo.play)

    def players_of(self, entrant: Entrant) -> dict[str, str]:
        units = Unit.objects.filter(army=entrant.pk, fell_in=None, is_undone=False)
        return {str(each.uuid): str(each) for each in units}

    def verify(self, competition: Competition) -> Iterator[str]:
        for army in Campaign(competition).armies.values():
            yield from against_book(army, book.folded, saving.disagreements)
        yield from checkpoints.disagreements(competition)
        yield from faults(competition)
