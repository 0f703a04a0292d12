import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayOffs",
            fields=[
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="core.competition",
                    ),
                ),
                ("seeds", models.JSONField(help_text="The teams' ids, best first.")),
                ("third_place", models.BooleanField()),
            ],
            options={
                "verbose_name": "play-offs",
                "verbose_name_plural": "play-offs",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("pairing", "Pairing"),
                            ("published", "Published"),
                            ("closed", "Closed"),
                        ],
                        default="pairing",
                        max_length=10,
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("picks", "Lowest picks first"),
                            ("round_robin", "Round robin"),
                            ("swiss", "Swiss"),
                            ("club_night", "Club night"),
                            ("by_hand", "By hand"),
                        ],
                        default="picks",
                        max_length=20,
                    ),
                ),
                (
                    "absent",
                    models.JSONField(default=list, help_text="The ids of the teams that did not come."),
                ),
                (
                    "picking_order",
                    models.JSONField(default=list, help_text="The teams' ids, fixed when the round opens."),
                ),
                (
                    "published_place",
                    models.PositiveIntegerField(
                        blank=True, help_text="Where that falls in the books.", null=True
                    ),
                ),
                (
                    "cycles",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="If it was planned: 1 for a single round robin, or 2."
                    ),
                ),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="In the play-offs, how many teams it has room for."
                    ),
                ),
                (
                    "is_imported",
                    models.BooleanField(default=False, help_text="Its matches came from a sheet."),
                ),
                ("plays_on", models.DateField(blank=True, null=True)),
                (
                    "deadline",
                    models.DateTimeField(blank=True, help_text="When its results are due.", null=True),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Team",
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
                (
                    "withdrawal",
                    models.CharField(
                        blank=True,
                        choices=[("kept", "kept"), ("struck", "struck out")],
                        help_text="If it has left, what became of its results.",
                        max_length=10,
                    ),
                ),
                ("is_house", models.BooleanField(default=False, verbose_name="house team")),
                ("type_name", models.CharField(blank=True, max_length=80, verbose_name="type")),
                ("ranking", models.PositiveIntegerField(default=0)),
                (
                    "due",
                    models.CharField(
                        blank=True, help_text="The post-match step that it must take next.", max_length=80
                    ),
                ),
                (
                    "spare_cash",
                    models.PositiveIntegerField(
                        default=0, help_text="What it may spend before its next kick-off."
                    ),
                ),
                ("carried_points", models.IntegerField(default=0)),
                ("carried_difference", models.IntegerField(default=0)),
                ("carried_won", models.PositiveIntegerField(default=0)),
                ("carried_drawn", models.PositiveIntegerField(default=0)),
                ("carried_lost", models.PositiveIntegerField(default=0)),
                (
                    "previous",
                    models.OneToOneField(
                        blank=True,
                        help_text="The same team, last season.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="next",
                        to="season.team",
                    ),
                ),
            ],
            bases=("core.entrant",),
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.IntegerField()),
                ("reason", models.TextField()),
                ("round_number", models.PositiveIntegerField()),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="core.competition",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rulings", to="season.team"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                (
                    "round_number",
                    models.PositiveIntegerField(
                        help_text="For a friendly, the round that it was started in."
                    ),
                ),
                (
                    "was_picked",
                    models.BooleanField(default=False, help_text="Whether the home team’s coach chose it."),
                ),
                (
                    "was_forced",
                    models.BooleanField(default=False, help_text="Whether the other picks left no choice."),
                ),
                (
                    "stage",
                    models.PositiveSmallIntegerField(default=0, help_text="Its round’s, in the play-offs."),
                ),
                (
                    "slot",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Its place in that stage of the bracket."
                    ),
                ),
                ("table_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "early_in",
                    models.PositiveIntegerField(
                        blank=True, help_text="The round that it was brought forward to.", null=True
                    ),
                ),
                (
                    "played_on",
                    models.DateField(blank=True, help_text="Its own day, where a sheet gave one.", null=True),
                ),
                ("has_result", models.BooleanField(default=False)),
                (
                    "is_imported",
                    models.BooleanField(
                        default=False,
                        help_text="Its result came from a sheet, and counts in the table alone.",
                    ),
                ),
                ("home_score", models.PositiveSmallIntegerField(default=0)),
                ("away_score", models.PositiveSmallIntegerField(default=0)),
                (
                    "winner",
                    models.CharField(blank=True, choices=[("home", "home"), ("away", "away")], max_length=4),
                ),
                ("ending", models.CharField(blank=True, max_length=20)),
                (
                    "result_place",
                    models.PositiveIntegerField(default=0, help_text="When it first had a result."),
                ),
                (
                    "kick_off_place",
                    models.PositiveIntegerField(
                        blank=True, help_text="Where that falls in the books.", null=True
                    ),
                ),
                (
                    "has_details",
                    models.BooleanField(default=False, help_text="Its report has entered the books."),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts its reports, so none overwrites another."
                    ),
                ),
                ("home_agrees", models.BooleanField(default=False)),
                ("away_agrees", models.BooleanField(default=False)),
                ("dispute", models.TextField(blank=True)),
                (
                    "by_withdrawal",
                    models.BooleanField(default=False, help_text="It was forfeited because a team withdrew."),
                ),
                (
                    "is_ruled",
                    models.BooleanField(
                        default=False, help_text="An organiser has settled a dispute over it."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="core.competition",
                    ),
                ),
                (
                    "reported_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="season.round",
                    ),
                ),
                (
                    "away",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "disputed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "early_asked_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="season.team"
                    ),
                ),
                (
                    "time_proposed_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="Until the other team agrees.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ClosingRanking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ranking", models.PositiveIntegerField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rankings",
                        to="season.round",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="closing_rankings",
                        to="season.team",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("number"), name="round_number_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("home", models.F("away")), _negated=True), name="two_teams"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                models.F("round"), models.F("home"), name="at_home_once_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(models.F("round"), models.F("away"), name="away_once_a_round"),
        ),
        migrations.AddConstraint(
            model_name="closingranking",
            constraint=models.UniqueConstraint(
                models.F("round"), models.F("team"), name="one_ranking_a_round"
            ),
        ),
    ]
