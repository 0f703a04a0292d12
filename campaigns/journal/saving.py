from collections.abc import Iterator

from campaigns import models
from campaigns.queries.army_state import HOLDINGS, UNIT_FIELDS, read_army, settings_of
from league.core.journal.stored_json import to_json
from league.core.journal.verify import differences
from rules.grunt import aftermath
from rules.grunt.army import Army, Grant


def save_army(row: models.Army, army: Army) -> None:
    holdings = {name: getattr(army, name) for name in HOLDINGS}
    models.Army.objects.filter(pk=row.pk).update(
        **holdings, **_summary(row, army), grants=to_json(army.grants, list[Grant])
    )
    rows = {each.uuid: each for each in row.units.all()}
    row.units.filter(
        uuid__in=[id for id, each in rows.items() if id not in army.units and not each.is_undone]
    ).update(is_undone=True)
    new = []
    for id, unit in army.units.items():
        wanted = {name: getattr(unit, name) for name in UNIT_FIELDS} | {"is_undone": False}
        if id not in rows:
            new.append(models.Unit(army=row, uuid=id, **wanted))
        elif changed := {name: value for name, value in wanted.items() if getattr(rows[id], name) != value}:
            row.units.filter(uuid=id).update(**changed)
    models.Unit.objects.bulk_create(new)


def disagreements(row: models.Army, army: Army) -> Iterator[str]:
    """`army` is the fold of the book."""
    return differences(
        row, vars(row) | vars(read_army(row)), vars(army) | _summary(row, army), members="units"
    )


def _summary(row: models.Army, army: Army) -> dict[str, int | str]:
    return {"worth": army.worth(grunts_count=settings_of(row).grunts_count), "due": aftermath.due(army)}
