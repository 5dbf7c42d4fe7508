from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mark_guided(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those whose tips were turned off cannot be told from practice games."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(players__lessons_read__isnull=False).update(guided=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_guided_games")]

    operations = [migrations.RunPython(mark_guided, migrations.RunPython.noop)]
