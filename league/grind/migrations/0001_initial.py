import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        ("season", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="MatchReport",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="grind_report",
                        serialize=False,
                        to="season.match",
                    ),
                ),
                ("kept", models.JSONField(verbose_name="report")),
            ],
        ),
        migrations.CreateModel(
            name="Arm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "chassis",
                    models.CharField(choices=[("Runner", "Runner"), ("Crusher", "Crusher")], max_length=10),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[("control", "control"), ("melee", "melee"), ("ranged", "ranged")],
                        max_length=10,
                    ),
                ),
                (
                    "action_dice",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave it empty if you do not know it.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="most action dice",
                    ),
                ),
                (
                    "boost_dice",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave it empty if you do not know it.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(4)],
                    ),
                ),
                (
                    "stop_dice",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(4)],
                        verbose_name="extra boost dice to stop the Grinder",
                    ),
                ),
                ("summary", models.CharField(blank=True, max_length=300, verbose_name="what else it does")),
                (
                    "is_retired",
                    models.BooleanField(
                        default=False, help_text="It can no longer be chosen.", verbose_name="retired"
                    ),
                ),
                (
                    "inferred",
                    models.JSONField(
                        default=list, editable=False, help_text="The values that we worked out from examples."
                    ),
                ),
                (
                    "as_seeded",
                    models.JSONField(
                        editable=False,
                        help_text="Its facts as it came, unless it is the league’s own.",
                        null=True,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="arms",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["-chassis", "id"],
            },
        ),
        migrations.CreateModel(
            name="LoadOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kept", models.JSONField(verbose_name="steamjacks")),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="load_outs",
                        to="season.match",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="season.team"
                    ),
                ),
            ],
            options={
                "verbose_name": "load-out",
            },
        ),
        migrations.CreateModel(
            name="Steamjack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "left",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="grind.arm",
                    ),
                ),
                (
                    "right",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="grind.arm",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steamjacks",
                        to="season.team",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="arm",
            constraint=models.UniqueConstraint(models.F("competition"), models.F("name"), name="arm_once"),
        ),
        migrations.AddConstraint(
            model_name="loadout",
            constraint=models.UniqueConstraint(
                models.F("match"), models.F("team"), name="one_load_out_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="steamjack",
            constraint=models.UniqueConstraint(models.F("team"), models.F("number"), name="steamjack_once"),
        ),
        migrations.AddConstraint(
            model_name="steamjack",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 5))), name="five_steamjacks"
            ),
        ),
    ]
