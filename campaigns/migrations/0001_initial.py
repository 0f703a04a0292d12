import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Army",
            fields=[
                (
                    "entrant_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="core.entrant",
                    ),
                ),
                ("worth", models.PositiveIntegerField(default=0)),
                ("money", models.PositiveIntegerField(default=0)),
                ("battles", models.PositiveIntegerField(default=0)),
                ("renown", models.PositiveIntegerField(default=0, verbose_name="worth from battles")),
                ("kit", models.JSONField(default=dict, help_text="What it has bought for its next battle.")),
                (
                    "grants",
                    models.JSONField(default=list, help_text="What its last battle has left it to do."),
                ),
                (
                    "due",
                    models.CharField(blank=True, help_text="The step that it must take next.", max_length=80),
                ),
                ("in_battle", models.UUIDField(blank=True, null=True)),
                ("is_conquered", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "armies",
            },
            bases=("core.entrant",),
        ),
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("challenge", "Challenge"),
                            ("set-up", "Set Up"),
                            ("over", "Over"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="challenge",
                        max_length=10,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts its changes, so none overwrites another."
                    ),
                ),
                ("home_worth", models.PositiveIntegerField(default=0)),
                ("away_worth", models.PositiveIntegerField(default=0)),
                ("kept_forces", models.JSONField(blank=True, null=True, verbose_name="forces")),
                ("kept_settings", models.JSONField(blank=True, null=True, verbose_name="settings")),
                (
                    "ranks_agreed",
                    models.BooleanField(
                        default=False, help_text="The handicap may be taken as higher ranks."
                    ),
                ),
                (
                    "territory",
                    models.CharField(
                        blank=True, choices=[("first", "first"), ("last", "last")], max_length=5
                    ),
                ),
                (
                    "has_begun",
                    models.BooleanField(
                        default=False, help_text="It has had a tap or a report, even if undone."
                    ),
                ),
                (
                    "kept_log",
                    models.JSONField(
                        default=list, help_text="As it was when the report was saved.", verbose_name="log"
                    ),
                ),
                ("kept_report", models.JSONField(blank=True, null=True, verbose_name="report")),
                ("ending", models.CharField(blank=True, max_length=10)),
                (
                    "winner",
                    models.CharField(blank=True, choices=[("home", "home"), ("away", "away")], max_length=4),
                ),
                ("fought_at", models.DateTimeField(blank=True, null=True)),
                (
                    "is_dismissed",
                    models.BooleanField(
                        default=False, help_text="It was withdrawn, and is to stay unreported."
                    ),
                ),
                ("home_agrees", models.BooleanField(default=False)),
                ("away_agrees", models.BooleanField(default=False)),
                ("home_note", models.TextField(blank=True)),
                ("away_note", models.TextField(blank=True)),
                (
                    "away",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaigns.army"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="battles",
                        to="core.competition",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaigns.army"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("home", models.F("away")), _negated=True), name="two_armies"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(unique=True)),
                ("name", models.CharField(max_length=80)),
                ("figure", models.CharField(blank=True, max_length=80)),
                (
                    "rank",
                    models.CharField(
                        choices=[
                            ("Leader", "Leader"),
                            ("General", "General"),
                            ("Soldier", "Soldier"),
                            ("Grunt", "Grunt"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_archer", models.BooleanField()),
                ("attack", models.PositiveIntegerField()),
                ("defense", models.PositiveIntegerField()),
                ("hit_points", models.PositiveIntegerField()),
                ("movement", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField(verbose_name="victory points")),
                ("level", models.PositiveIntegerField()),
                ("battles", models.PositiveIntegerField()),
                ("kills", models.PositiveIntegerField()),
                ("fell_in", models.UUIDField(blank=True, null=True)),
                (
                    "is_undone",
                    models.BooleanField(
                        default=False, help_text="Its recruitment was taken back, so it is in no book."
                    ),
                ),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="units", to="campaigns.army"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("rank", "Grunt"), _negated=True),
                            models.Q(("level", 1), ("points", 0)),
                            _connector="OR",
                        ),
                        name="grunts_never_improve",
                    )
                ],
            },
        ),
    ]
