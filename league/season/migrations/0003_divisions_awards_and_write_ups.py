from typing import Any

import django.core.validators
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
        ("core", "0003_events_and_club_life"),
        ("season", "0002_rules_of_the_day"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="closingranking",
            name="division_level",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="closingranking",
            name="division_name",
            field=models.CharField(blank=True, max_length=40, verbose_name="division"),
        ),
        migrations.AddField(
            model_name="match",
            name="replaces_byes",
            field=models.BooleanField(
                default=False, help_text="It is between the odd teams of two divisions."
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="clock_ends_at",
            field=models.DateTimeField(blank=True, help_text="Unless its clock is paused.", null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="clock_minutes",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="What its clock was last started with.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(600)],
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="clock_seconds_left",
            field=models.PositiveIntegerField(blank=True, help_text="While its clock is paused.", null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="is_across",
            field=models.BooleanField(default=False, help_text="Teams are to meet those of other divisions."),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("player", models.CharField(blank=True, max_length=100)),
                (
                    "note",
                    models.TextField(
                        blank=True, help_text="The organiser’s words, or the figure that won it."
                    ),
                ),
                (
                    "how",
                    models.TextField(
                        blank=True, help_text="How it was worked out. Empty if an organiser gave it."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="awards",
                        to="core.competition",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="awards", to="season.team"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Division",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "qualifying",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="teams that qualify for the play-offs"
                    ),
                ),
                ("going_up", models.PositiveSmallIntegerField(default=0, verbose_name="teams that go up")),
                (
                    "going_down",
                    models.PositiveSmallIntegerField(default=0, verbose_name="teams that go down"),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        help_text="Its place in the order: 1 for the top division."
                    ),
                ),
                (
                    "odd_team_crosses",
                    models.BooleanField(
                        default=False, help_text="Its odd team meets another division’s, in place of a bye."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="divisions",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["level", "id"],
            },
        ),
        migrations.AddField(
            model_name="team",
            name="division",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="teams",
                to="season.division",
            ),
        ),
        migrations.AddField(
            model_name="closingranking",
            name="place",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Where in the books the round closed. With 0, no correction moves the ranking.",
            ),
        ),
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
