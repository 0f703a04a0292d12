import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="going_down",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="teams that go down"),
        ),
        migrations.AddField(
            model_name="competition",
            name="going_up",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="teams that go up"),
        ),
        migrations.AddField(
            model_name="competition",
            name="is_event",
            field=models.BooleanField(default=False, verbose_name="one-day event"),
        ),
        migrations.AddField(
            model_name="competition",
            name="qualifying",
            field=models.PositiveSmallIntegerField(
                default=0, verbose_name="teams that qualify for the play-offs"
            ),
        ),
        migrations.CreateModel(
            name="About",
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
                ("where", models.TextField(blank=True, max_length=1000)),
                ("when", models.TextField(blank=True, max_length=1000)),
                ("contact", models.TextField(blank=True, max_length=1000, verbose_name="who to ask")),
                ("joining", models.TextField(blank=True, max_length=1000, verbose_name="how to join")),
                ("text", models.TextField(blank=True, max_length=50000, verbose_name="rules pack")),
            ],
            options={
                "verbose_name": "About page",
            },
        ),
        migrations.AddField(
            model_name="competition",
            name="crest",
            field=models.UUIDField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="competition",
            name="has_photographs",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="crest",
            field=models.UUIDField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="motto",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="entrant",
            name="own_initials",
            field=models.CharField(blank=True, help_text="In place of those of its name.", max_length=3),
        ),
        migrations.AddField(
            model_name="entrant",
            name="story",
            field=models.TextField(blank=True, help_text="In Markdown."),
        ),
        migrations.AddField(
            model_name="link",
            name="made_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="let_in_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="let_in_email",
            field=models.EmailField(blank=True, editable=False, max_length=254),
        ),
        migrations.AlterField(
            model_name="competition",
            name="is_demo",
            field=models.BooleanField(default=False, verbose_name="demo"),
        ),
        migrations.AlterField(
            model_name="link",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("set-up", "Set Up"),
                    ("sign-in", "Sign In"),
                    ("invitation", "Invitation"),
                    ("organiser", "Organiser"),
                    ("claim", "Claim"),
                    ("reset", "Reset"),
                    ("calendar", "Calendar"),
                    ("member", "Member"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Article",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("is_pinned", models.BooleanField(default=False, verbose_name="pinned")),
                ("place", models.PositiveIntegerField(help_text="Where it falls among the results.")),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="articles",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "verbose_name": "news item",
                "ordering": ["-is_pinned", "-place"],
            },
        ),
        migrations.CreateModel(
            name="KeptTeam",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("crest", models.UUIDField(blank=True, editable=False, null=True)),
                ("game", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=80)),
                ("colour", models.CharField(max_length=10)),
                (
                    "details",
                    models.JSONField(default=dict, help_text="What was filled in on its game’s builder."),
                ),
                ("crest_data", models.BinaryField(default=b"")),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "entrants",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The teams that were made from it.",
                        related_name="kept_teams",
                        to="core.entrant",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_teams",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topics", models.JSONField(blank=True, default=list)),
                (
                    "confirmed",
                    models.EmailField(
                        blank=True, help_text="The address that they have shown to be theirs.", max_length=254
                    ),
                ),
                (
                    "asked",
                    models.EmailField(
                        blank=True, help_text="The last address that was asked to confirm.", max_length=254
                    ),
                ),
                ("asked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "times_asked",
                    models.PositiveSmallIntegerField(default=0, help_text="Since one was last confirmed."),
                ),
                (
                    "ask_at",
                    models.DateTimeField(
                        blank=True, help_text="When to ask the address to confirm.", null=True
                    ),
                ),
                (
                    "is_warning_due",
                    models.BooleanField(default=False, help_text="An organiser’s sign-in link was used."),
                ),
                (
                    "not_before",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="Until then, one server is sending, or the last try has failed.",
                    ),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "has_failed",
                    models.BooleanField(default=False, help_text="The last e-mail could not be sent."),
                ),
                ("last_sent_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mailbox",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "mailboxes",
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("is_crest", models.BooleanField(default=False)),
                (
                    "subject",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="The key of the player or match that it shows.",
                        max_length=36,
                    ),
                ),
                ("caption", models.CharField(blank=True, max_length=200)),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
                ("data", models.BinaryField(help_text="WebP, as `league.core.pictures.encoding` wrote it.")),
                (
                    "added_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pictures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="core.competition",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        blank=True,
                        help_text="None for the competition’s own crest, or a match’s photograph.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="core.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Spell",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "since",
                    models.DateTimeField(blank=True, help_text="Empty unless they claimed it.", null=True),
                ),
                ("until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "coach",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="spells",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="spells", to="core.entrant"
                    ),
                ),
            ],
            options={
                "verbose_name": "former coach",
                "verbose_name_plural": "former coaches",
                "ordering": ["until", "id"],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("pick", "It is my turn to pick an opponent"),
                            ("report", "A report needs checking"),
                            ("challenge", "I am challenged, or asked to agree a time"),
                            ("outbid", "I am outbid"),
                            ("deadline", "A deadline of mine is less than a day away"),
                            ("place", "A waiting list gives me a place"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("subject", models.UUIDField(blank=True, help_text="The match that it is about.", null=True)),
                (
                    "send_at",
                    models.DateTimeField(
                        blank=True,
                        db_index=True,
                        help_text="Empty once it is sent, or if it need not be.",
                        null=True,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="core.membership",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(models.F("member"), models.F("key"), name="told_once")
                ],
            },
        ),
    ]
