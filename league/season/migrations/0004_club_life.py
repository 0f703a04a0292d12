from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def set_no_limit_on_picks(apps: Any, schema_editor: Any) -> None:
    competitions = apps.get_model("core", "Competition").objects.using(schema_editor.connection.alias)
    for league in competitions.filter(settings__has_key="bar_repeats"):
        league.settings["pick_minutes"] = 0
        league.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_club_life"),
        ("season", "0003_divisions_awards_and_clocks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="pick_deadlines",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="By team id, when each pick that has a time limit runs out.",
            ),
        ),
        migrations.CreateModel(
            name="WriteUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.UUIDField(help_text="The match.")),
                ("title", models.TextField(help_text="What the match was called, in case it is removed.")),
                ("text", models.TextField()),
                ("place", models.PositiveIntegerField(help_text="Where it falls among the news.")),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="write_ups",
                        to="core.competition",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="season.team"
                    ),
                ),
            ],
            options={
                "verbose_name": "write-up",
                "ordering": ["place"],
                "constraints": [
                    models.UniqueConstraint(models.F("subject"), models.F("team"), name="one_write_up_a_team")
                ],
            },
        ),
        migrations.RunPython(set_no_limit_on_picks),
    ]
