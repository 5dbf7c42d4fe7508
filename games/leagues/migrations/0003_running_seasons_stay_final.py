from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_final(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their players signed up for a season without take-backs."""
    seasons = apps.get_model("leagues", "Season").objects.using(schema_editor.connection.alias)
    seasons.filter(status="running").update(moves_are_final=True)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_take_backs")]

    operations = [migrations.RunPython(keep_final, migrations.RunPython.noop)]
