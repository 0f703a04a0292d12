import uuid
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import league.core.models.options
from league.core.from_0_1_0 import CAMPAIGN_SETTINGS


def keep_to_challenges(apps: Any, schema_editor: Any) -> None:
    competitions = apps.get_model("core", "Competition").objects.using(schema_editor.connection.alias)
    for campaign in competitions.filter(game="grunt"):
        campaign.settings |= CAMPAIGN_SETTINGS
        campaign.save(update_fields=["settings"])
        for battle in campaign.battles.all():
            if battle.kept_settings:
                battle.kept_settings |= CAMPAIGN_SETTINGS
                battle.save(update_fields=["kept_settings"])
        # Undoing one of these compares a battle with its copy.
        for correction in campaign.corrections.all():
            battles = [row for row in correction.rows if row["where"][0] == "campaigns.Battle"]
            for copy in filter(None, (row[when] for row in battles for when in ("before", "after"))):
                if copy["kept_settings"]:
                    copy["kept_settings"] |= CAMPAIGN_SETTINGS
            correction.save(update_fields=["rows"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("core", "0003_events_and_club_life"),
    ]

    operations = [
        migrations.AddField(
            model_name="army",
            name="kingdom",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="battle",
            name="kept_kills",
            field=models.JSONField(
                blank=True,
                help_text="Who fell to whom in that log, so that no page has to play it.",
                null=True,
                verbose_name="kills",
            ),
        ),
        migrations.CreateModel(
            name="Chapter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField()),
                (
                    "turn_number",
                    models.PositiveIntegerField(default=0, help_text="0 is before the first turn."),
                ),
                ("closes_turn", models.BooleanField(default=False)),
                (
                    "after",
                    models.DateTimeField(
                        blank=True, help_text="It follows the battles fought by then.", null=True
                    ),
                ),
                (
                    "order",
                    models.PositiveIntegerField(
                        default=0, help_text="Among the chapters that stand together."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chapters",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "id"],
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        help_text="A digest of the forces, the settings and the code that it came from.",
                        max_length=20,
                    ),
                ),
                ("position", models.BinaryField(help_text="Compressed JSON.")),
                (
                    "scoresheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.scoresheet"
                    ),
                ),
                (
                    "tap",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.tap"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("number", models.PositiveIntegerField()),
                (
                    "day",
                    models.DateField(blank=True, help_text="When its battles are to be fought.", null=True),
                ),
                (
                    "starts_at",
                    models.DateTimeField(blank=True, help_text="If it has a time on that day.", null=True),
                ),
                ("shifted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="turns",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Border",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "was_unfought",
                    models.BooleanField(
                        default=False, help_text="Their battle was waiting at the next shift."
                    ),
                ),
                (
                    "away",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.army",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaigns.army"
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="borders",
                        to="campaigns.turn",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="battle",
            name="turn",
            field=models.ForeignKey(
                blank=True,
                help_text="A challenge has none.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="campaigns.turn",
            ),
        ),
        migrations.CreateModel(
            name="BattleCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("copies", models.PositiveSmallIntegerField(default=1)),
                (
                    "effect",
                    models.CharField(
                        choices=[
                            ("attack", "Attack"),
                            ("defense", "Defense"),
                            ("movement", "Movement"),
                            ("heal", "Healing"),
                            ("units", "New units"),
                            ("money", "Money"),
                            ("place-markers", "Place markers"),
                            ("remove-markers", "Remove markers"),
                            ("words", "Words only"),
                        ],
                        default="words",
                        max_length=20,
                    ),
                ),
                ("amount", models.PositiveSmallIntegerField(default=0)),
                (
                    "lasts",
                    models.CharField(
                        blank=True, choices=[("combat", "combat"), ("turn", "turn")], max_length=10
                    ),
                ),
                (
                    "rank",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("Leader", "Leader"),
                            ("General", "General"),
                            ("Soldier", "Soldier"),
                            ("Grunt", "Grunt"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="battle_cards",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("competition", "name"), name="one_card_of_a_name")
                ],
            },
            bases=(league.core.models.options.RowOptions, models.Model),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("number"), name="turn_number_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="border",
            constraint=models.UniqueConstraint(models.F("turn"), models.F("home"), name="one_border_a_turn"),
        ),
        migrations.RunPython(keep_to_challenges),
    ]
