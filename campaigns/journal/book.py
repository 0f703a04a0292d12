"""Armies' books."""

from typing import get_args
from uuid import UUID

from campaigns import models
from campaigns.journal import saving
from campaigns.models import Battle
from league.core.journal.books import Books, live_entries
from league.core.models import Entrant, Entry
from rules.grunt import story
from rules.grunt.army import Army
from rules.grunt.audit import ArmyAuditor, March, UpdatingAuditor
from rules.grunt.book import fold
from rules.grunt.entries import ArmyEntry, FoughtV1, MarchedV3
from rules.grunt.report import fought


class ArmyBooks(Books[ArmyEntry, Army]):
    def save(self, entrant: Entrant, state: Army) -> None:
        saving.save_army(
            entrant if isinstance(entrant, models.Army) else models.Army.objects.get(pk=entrant.pk), state
        )

    def correcting(self, entrant: Entrant) -> ArmyAuditor:
        """The first version of a battle's entry lacks the types of its dead Grunts. Its report has them."""
        old = live_entries(entrant).filter(kind=FoughtV1.kind, version=FoughtV1.version)
        entries, told = {}, {}
        for battle in Battle.objects.filter(uuid__in=old.values("action__subject")).select_related(
            "home", "away"
        ):
            if report := battle.report:
                side = battle.side_of(entrant)
                entries[battle.uuid] = fought(
                    battle=battle.uuid,
                    side=side,
                    force=battle.forces[side],
                    report=report,
                    settings=battle.settings,
                )
                told[battle.uuid] = f"{battle.summary} Its survivors were counted again."
        return UpdatingAuditor(entries, told, self._marches(entrant))

    def _marches(self, entrant: Entrant) -> dict[UUID, March]:
        live = live_entries(entrant).filter(kind=MarchedV3.kind)
        # One line of the history tells of both armies.
        theirs = Entry.objects.filter(action__in=live.values("action"), version=MarchedV3.version)
        paid = {
            row.action.subject: story.tell_payment(row.entrant.name, self.decode(row))
            for row in theirs.exclude(entrant=entrant).select_related("action", "entrant")
        }
        battles = Battle.objects.filter(uuid__in=live.values("action__subject"))
        return {
            battle.uuid: March(
                army=entrant.name,
                kit=battle.forces[battle.side_of(entrant)].kit,
                prices=battle.settings.prices,
                told=f"{battle.setting_up} {paid.get(battle.uuid, '')}".rstrip(),
            )
            for battle in battles.select_related("home", "away", "competition")
        }


BOOKS = ArmyBooks(get_args(ArmyEntry), ArmyAuditor())


def folded(row: models.Army) -> Army:
    return fold(BOOKS.read(row))
