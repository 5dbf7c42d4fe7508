from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_away_at_the_start")]

    operations = [
        migrations.AddField("move", "waypoint", models.JSONField(editable=False, null=True)),
        # Games from before the clean-up were stored with no word of one, so they all stay.
        migrations.AddField("game", "is_kept", models.BooleanField(default=True, editable=False)),
        migrations.AlterField("game", "is_kept", models.BooleanField(default=False, editable=False)),
    ]
