from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_ruled_games"),
    ]

    operations = [
        migrations.RenameField(model_name="move", old_name="steps", new_name="partials"),
        migrations.RenameField(model_name="player", old_name="steps", new_name="partials"),
    ]
