import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        ("season", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Auction",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="auction",
                        serialize=False,
                        to="season.round",
                    ),
                ),
                ("deadline", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "missed_deadline",
                    models.DateTimeField(
                        blank=True, help_text="It passed while the site was off.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exhibition",
            fields=[
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="exhibition",
                        serialize=False,
                        to="core.competition",
                    ),
                ),
                ("extra_players", models.BooleanField()),
            ],
        ),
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
                ("report", models.JSONField(blank=True, null=True)),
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
                (
                    "move",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)]
                    ),
                ),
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
                (
                    "cost",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(1000)]
                    ),
                ),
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
                ("staff", models.JSONField(default=list)),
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
                ("name", models.CharField(max_length=80)),
                ("is_retired", models.BooleanField(default=False)),
                ("pack", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "as_printed",
                    models.JSONField(editable=False, help_text="Its facts as seeded, if it was.", null=True),
                ),
                ("key", models.SlugField(help_text="How the books name it, so it never changes.")),
                ("summary", models.CharField(blank=True, max_length=300, verbose_name="what it does")),
                ("roles", models.JSONField(default=list)),
                (
                    "armour",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="If it sets his armour: 3 means 3+.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ],
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="core.competition"),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        blank=True,
                        help_text="A player who rolls that ability again gains this one in its place.",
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
                "default_related_name": "abilities",
            },
        ),
        migrations.CreateModel(
            name="Mvp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("is_retired", models.BooleanField(default=False)),
                ("pack", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "as_printed",
                    models.JSONField(editable=False, help_text="Its facts as seeded, if it was.", null=True),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("Striker", "Striker"), ("Jack", "Jack"), ("Guard", "Guard")], max_length=10
                    ),
                ),
                (
                    "move",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)]
                    ),
                ),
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
                (
                    "cost",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="list price",
                    ),
                ),
                ("is_on_offer", models.BooleanField(default=True)),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="place in the auction"
                    ),
                ),
                ("abilities", models.ManyToManyField(blank=True, related_name="+", to="dreadball.ability")),
                (
                    "competition",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="core.competition"),
                ),
            ],
            options={
                "verbose_name": "MVP",
                "ordering": [models.OrderBy(models.F("order"), nulls_last=True), "id"],
                "default_related_name": "mvps",
            },
        ),
        migrations.CreateModel(
            name="Lot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveSmallIntegerField()),
                ("opening", models.PositiveIntegerField()),
                ("open_bids", models.JSONField(default=list, help_text="Lowest first.")),
                (
                    "was_revealed",
                    models.BooleanField(
                        default=False, help_text="It was reopened after its maximums were shown."
                    ),
                ),
                ("from_bonus", models.PositiveIntegerField(default=0)),
                ("from_cash", models.PositiveIntegerField(default=0)),
                ("hire", models.JSONField(blank=True, null=True)),
                (
                    "account",
                    models.JSONField(default=list, help_text="The sentences that explain how it went."),
                ),
                (
                    "carried",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="What he opens at next, if that is over his list price.",
                        null=True,
                    ),
                ),
                (
                    "auction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lots",
                        to="dreadball.auction",
                    ),
                ),
                (
                    "buyer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.action",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lots",
                        to="core.competition",
                    ),
                ),
                (
                    "first_bidder",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "last_hirer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "mvp",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lots", to="dreadball.mvp"
                    ),
                ),
            ],
            options={
                "ordering": ["order", "id"],
            },
        ),
        migrations.CreateModel(
            name="ImportedLot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveIntegerField()),
                ("opening", models.PositiveIntegerField()),
                (
                    "price",
                    models.PositiveIntegerField(blank=True, help_text="Empty if he went unsold.", null=True),
                ),
                (
                    "carried",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="What he opens at next, if that is over his list price.",
                        null=True,
                    ),
                ),
                (
                    "buyer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="season.team",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="imported_lots",
                        to="core.competition",
                    ),
                ),
                (
                    "mvp",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="dreadball.mvp"
                    ),
                ),
            ],
            options={
                "ordering": ["round_number", "id"],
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
        migrations.CreateModel(
            name="Position",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("is_retired", models.BooleanField(default=False)),
                ("pack", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "as_printed",
                    models.JSONField(editable=False, help_text="Its facts as seeded, if it was.", null=True),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("Striker", "Striker"), ("Jack", "Jack"), ("Guard", "Guard")], max_length=10
                    ),
                ),
                (
                    "move",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)]
                    ),
                ),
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
                (
                    "cost",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(1000)]
                    ),
                ),
                ("key", models.SlugField(help_text="How the books name it, so it never changes.")),
                (
                    "starts_with",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)],
                        verbose_name="number in a starter roster",
                    ),
                ),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        help_text="Usually twice the starting number.",
                        validators=[django.core.validators.MaxValueValidator(30)],
                    ),
                ),
                ("abilities", models.ManyToManyField(blank=True, related_name="+", to="dreadball.ability")),
                (
                    "competition",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="core.competition"),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_related_name": "positions",
            },
        ),
        migrations.CreateModel(
            name="FreeAgentFace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="free_agent_faces",
                        to="core.competition",
                    ),
                ),
                (
                    "position",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="dreadball.position"
                    ),
                ),
            ],
            options={
                "verbose_name": "free agent table face",
                "ordering": ["face"],
            },
        ),
        migrations.CreateModel(
            name="Purse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ranking", models.PositiveIntegerField(help_text="When the pairings were published.")),
                ("bonus", models.PositiveIntegerField()),
                (
                    "waives",
                    models.BooleanField(
                        default=False, help_text="Its coach will play at once, with no more hires."
                    ),
                ),
                (
                    "is_doubtful",
                    models.BooleanField(
                        default=False,
                        help_text="An earlier match lacked its details, or was corrected since.",
                    ),
                ),
                ("rolls", models.JSONField(default=list, verbose_name="free agents")),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="purses", to="season.match"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="purses", to="season.team"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="roster",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="players", to="dreadball.roster"
            ),
        ),
        migrations.CreateModel(
            name="SecretBid",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveIntegerField()),
                ("maximum", models.PositiveIntegerField()),
                (
                    "mvp",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="dreadball.mvp"
                    ),
                ),
                (
                    "readable_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="secret_bids",
                        to="season.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("is_retired", models.BooleanField(default=False)),
                ("pack", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "as_printed",
                    models.JSONField(editable=False, help_text="Its facts as seeded, if it was.", null=True),
                ),
                ("key", models.SlugField(help_text="How the books name it, so it never changes.")),
                (
                    "cost",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(1000)]
                    ),
                ),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)]
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="core.competition"),
                ),
            ],
            options={
                "verbose_name": "member of staff",
                "verbose_name_plural": "staff",
                "ordering": ["id"],
                "default_related_name": "staff",
            },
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
                ("is_retired", models.BooleanField(default=False)),
                ("pack", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "as_printed",
                    models.JSONField(editable=False, help_text="Its facts as seeded, if it was.", null=True),
                ),
                (
                    "adjective",
                    models.CharField(
                        blank=True,
                        help_text="For free agents, as in “a Human Jack”. By default, the name.",
                        max_length=80,
                    ),
                ),
                (
                    "cards",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)],
                        verbose_name="starting cards",
                    ),
                ),
                (
                    "dice",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(30)],
                        verbose_name="starting coaching dice",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="core.competition"),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_related_name": "team_types",
            },
        ),
        migrations.AddField(
            model_name="roster",
            name="team_type",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rosters", to="dreadball.teamtype"
            ),
        ),
        migrations.AddField(
            model_name="position",
            name="team_type",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="dreadball.teamtype"),
        ),
        migrations.AddField(
            model_name="mvp",
            name="never_for",
            field=models.ManyToManyField(
                blank=True, related_name="+", to="dreadball.teamtype", verbose_name="never plays for"
            ),
        ),
        migrations.AddField(
            model_name="mvp",
            name="only_for",
            field=models.ManyToManyField(
                blank=True,
                help_text="Tick none for any.",
                related_name="+",
                to="dreadball.teamtype",
                verbose_name="plays only for",
            ),
        ),
        migrations.AddConstraint(
            model_name="ability",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("key"), name="ability_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="lot",
            constraint=models.UniqueConstraint(models.F("auction"), models.F("mvp"), name="one_lot_a_round"),
        ),
        migrations.AddConstraint(
            model_name="importedlot",
            constraint=models.UniqueConstraint(
                models.F("mvp"), models.F("round_number"), name="one_imported_lot_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="advancement",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("rank"), name="one_advancement_a_rank"
            ),
        ),
        migrations.AddConstraint(
            model_name="freeagentface",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("face"), name="free_agent_face_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="purse",
            constraint=models.UniqueConstraint(models.F("match"), models.F("team"), name="one_purse_a_match"),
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
            model_name="secretbid",
            constraint=models.UniqueConstraint(
                models.F("team"), models.F("mvp"), models.F("round_number"), name="one_maximum_a_lot"
            ),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.UniqueConstraint(
                models.F("competition"), models.F("key"), name="staff_key_once"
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
