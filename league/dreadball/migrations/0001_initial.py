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
            name="MatchSheet",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="sheet",
                        serialize=False,
                        to="season.match",
                    ),
                ),
                ("report", models.JSONField()),
                ("line_ups", models.JSONField(blank=True, null=True)),
                ("settings", models.JSONField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("Striker", "Striker"), ("Jack", "Jack"), ("Guard", "Guard")], max_length=10
                    ),
                ),
                ("move", models.PositiveSmallIntegerField()),
                (
                    "strength",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "speed",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "skill",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "armour",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                ("cost", models.PositiveSmallIntegerField()),
                ("uuid", models.UUIDField(unique=True)),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("position", models.SlugField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "active"),
                            ("dead", "dead"),
                            ("sold", "sold"),
                            ("released", "released"),
                            ("undone", "undone"),
                        ],
                        max_length=10,
                    ),
                ),
                ("abilities", models.JSONField(default=list)),
                ("value", models.PositiveIntegerField()),
                ("rank", models.PositiveSmallIntegerField()),
                ("xp", models.PositiveIntegerField(verbose_name="XP")),
                ("matches", models.PositiveIntegerField()),
                ("strikes", models.PositiveIntegerField()),
                ("injuries", models.PositiveIntegerField()),
                ("kills", models.PositiveIntegerField()),
                ("awards", models.PositiveIntegerField()),
                ("deaths", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ["number", "id"],
            },
        ),
        migrations.CreateModel(
            name="Roster",
            fields=[
                (
                    "team",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="roster",
                        serialize=False,
                        to="season.team",
                    ),
                ),
                ("cash", models.PositiveIntegerField(default=0)),
                ("cards", models.PositiveSmallIntegerField(default=0)),
                ("cards_value", models.PositiveIntegerField(default=0)),
                ("dice", models.PositiveSmallIntegerField(default=0)),
                ("dice_value", models.PositiveIntegerField(default=0)),
                (
                    "grants",
                    models.JSONField(default=list, help_text="What its last match has left it to do."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ability",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(help_text="How the books name it, so it never changes.")),
                ("name", models.CharField(max_length=80)),
                ("summary", models.CharField(blank=True, max_length=300)),
                ("roles", models.JSONField(default=list)),
                (
                    "armour",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="If it sets that.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ],
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="abilities",
                        to="core.competition",
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="dreadball.ability",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "abilities",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Advancement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveSmallIntegerField()),
                ("table", models.CharField(max_length=10)),
                ("face", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("ability", models.SlugField(blank=True)),
                ("stat", models.CharField(blank=True, max_length=10)),
                ("replaces", models.SlugField(blank=True)),
                ("armour", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="advancements",
                        to="dreadball.player",
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="roster",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="players", to="dreadball.roster"
            ),
        ),
        migrations.CreateModel(
            name="TableFace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.CharField(
                        choices=[
                            ("Striker", "Striker"),
                            ("Jack", "Jack"),
                            ("Guard", "Guard"),
                            ("Coaching", "Coaching"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "face",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "other",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("strength", "Strength"),
                            ("speed", "Speed"),
                            ("skill", "Skill"),
                            ("any-stat", "Strength, Speed or Skill"),
                            ("this-table", "Choose from this table"),
                            ("any-table", "Choose from any role’s table"),
                        ],
                        max_length=10,
                        verbose_name="stat or choice",
                    ),
                ),
                (
                    "ability",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="dreadball.ability",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table_faces",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "verbose_name": "advancement table face",
                "ordering": ["table", "face"],
            },
        ),
        migrations.CreateModel(
            name="TeamType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("cards", models.PositiveSmallIntegerField()),
                ("dice", models.PositiveSmallIntegerField(verbose_name="coaching dice")),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="team_types",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="roster",
            name="team_type",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rosters", to="dreadball.teamtype"
            ),
        ),
        migrations.CreateModel(
            name="Position",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("Striker", "Striker"), ("Jack", "Jack"), ("Guard", "Guard")], max_length=10
                    ),
                ),
                ("move", models.PositiveSmallIntegerField()),
                (
                    "strength",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "speed",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "skill",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                (
                    "armour",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                ("cost", models.PositiveSmallIntegerField()),
                ("key", models.SlugField(help_text="How the books name it, so it never changes.")),
                ("name", models.CharField(max_length=80)),
                ("starts_with", models.PositiveSmallIntegerField()),
                ("limit", models.PositiveSmallIntegerField()),
                ("abilities", models.ManyToManyField(blank=True, related_name="+", to="dreadball.ability")),
                (
                    "team_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="positions",
                        to="dreadball.teamtype",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="ability",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("key"), name="ability_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="advancement",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("rank"), name="one_advancement_a_rank"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                models.F("roster"),
                models.F("number"),
                condition=models.Q(("status__in", ("active", "dead"))),
                name="shirt_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="tableface",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("table"), models.F("face"), name="face_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="tableface",
            constraint=models.CheckConstraint(
                condition=models.Q(("ability", None), ("other", ""), _connector="XOR"),
                name="face_gives_one_thing",
                violation_error_message="A face gives either an ability, or a stat or choice.",
            ),
        ),
        migrations.AddConstraint(
            model_name="teamtype",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("name"), name="team_type_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="position",
            constraint=models.UniqueConstraint(
                models.F("team_type"), models.F("key"), name="position_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="position",
            constraint=models.CheckConstraint(
                condition=models.Q(("starts_with__lte", models.F("limit"))),
                name="starts_within_limit",
                violation_error_message="A team cannot start with more of a position than its limit.",
            ),
        ),
    ]
