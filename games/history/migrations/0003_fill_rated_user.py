from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def fill(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seat = apps.get_model("games", "Player").objects.filter(pk=models.OuterRef("player"))
    changes = apps.get_model("history", "RatingChange").objects.using(schema_editor.connection.alias)
    changes.update(user=models.Subquery(seat.values("user")))


class Migration(migrations.Migration):
    dependencies = [("history", "0002_rated_user")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
