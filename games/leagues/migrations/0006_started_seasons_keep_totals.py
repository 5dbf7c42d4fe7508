from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_totals(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A season keeps the rule that it began with."""
    seasons = apps.get_model("leagues", "Season").objects.using(schema_editor.connection.alias)
    seasons.exclude(status="draft").update(per_game=False)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_points_per_game")]

    operations = [migrations.RunPython(keep_totals, migrations.RunPython.noop)]
