import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_events_and_club_life"),
        ("dreadball", "0002_secret_maximums"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="position_name",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="teamtype",
            name="event_cash",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="In mc. Leave it empty for the same as every other team.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(1000)],
                verbose_name="budget in a one-day event",
            ),
        ),
        migrations.AddField(
            model_name="teamtype",
            name="is_placeholder",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="Only a name for MVPs’ loyalties, until the league has a team type of that name.",
            ),
        ),
        migrations.AddField(
            model_name="teamtype",
            name="staff",
            field=models.ManyToManyField(
                blank=True,
                help_text="It has them even where staff are not for sale.",
                related_name="+",
                to="dreadball.staff",
                verbose_name="starting staff",
            ),
        ),
        migrations.AlterField(
            model_name="roster",
            name="team_type",
            field=models.ForeignKey(
                blank=True,
                help_text="In an event, a team has none until its coach chooses.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rosters",
                to="dreadball.teamtype",
            ),
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("design", models.JSONField(help_text="The whole team type, with its abilities by name.")),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("approved", "Approved"), ("declined", "Declined")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "reason",
                    models.TextField(
                        blank=True, help_text="Why it was declined, or what was changed in approving it."
                    ),
                ),
                ("team_name", models.CharField(blank=True, max_length=80)),
                ("colour", models.CharField(blank=True, max_length=10)),
                (
                    "coach",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="core.competition"),
                ),
                (
                    "team_type",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="dreadball.teamtype",
                    ),
                ),
            ],
            options={
                "verbose_name": "proposed team type",
                "ordering": ["id"],
                "default_related_name": "proposals",
            },
        ),
        migrations.AlterModelOptions(name="secretbid", options={"verbose_name": "sealed bid"}),
        migrations.AddField(
            model_name="lot",
            name="matched_bids",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="Those that were dropped when the first bidder matched them.",
            ),
        ),
        migrations.AlterField(
            model_name="ability",
            name="armour",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="If it sets the armour: 3 means 3+.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(6),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="importedlot",
            name="carried",
            field=models.PositiveIntegerField(
                blank=True, help_text="The next opening price, if that is over the list price.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="importedlot",
            name="price",
            field=models.PositiveIntegerField(blank=True, help_text="Empty if unsold.", null=True),
        ),
        migrations.AlterField(
            model_name="lot",
            name="carried",
            field=models.PositiveIntegerField(
                blank=True, help_text="The next opening price, if that is over the list price.", null=True
            ),
        ),
    ]
