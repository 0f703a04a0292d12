from typing import Any

from league.config.command import TouchlineCommand
from league.core.journal.verify import verify
from league.core.models import Competition, Entrant
from rules import words
from rules.refusal import Refusal


class Command(TouchlineCommand):
    help = "Checks the database for damage, folds every book, and fails if a model disagrees."

    def handle(self, *args: Any, **options: Any) -> None:
        faults = [f"{each.slug}: {fault}" for each in Competition.objects.all() for fault in verify(each)]
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise Refusal(f"Found {words.count(len(faults), 'disagreement')}.")
        self.stdout.write(
            f"Checked {words.count(Entrant.objects.count(), 'team or army', 'teams and armies')}: "
            "every figure agrees."
        )
