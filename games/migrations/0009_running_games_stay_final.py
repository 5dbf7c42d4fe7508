from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_final(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their players sat down to a game without take-backs."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(status="running").update(moves_are_final=True, predates_take_backs=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_take_backs")]

    operations = [migrations.RunPython(keep_final, migrations.RunPython.noop)]
