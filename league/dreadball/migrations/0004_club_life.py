import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dreadball", "0003_later_seasons"),
    ]

    operations = [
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
