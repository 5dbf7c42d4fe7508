from django.db import migrations


def keep_final(apps, schema_editor):
    """Their players sat down to a game without take-backs."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(status="running").update(moves_are_final=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_take_backs")]

    operations = [migrations.RunPython(keep_final, migrations.RunPython.noop)]
