from django.db import migrations, models


def fill(apps, schema_editor):
    seat = apps.get_model("games", "Player").objects.filter(pk=models.OuterRef("player"))
    changes = apps.get_model("history", "RatingChange").objects.using(schema_editor.connection.alias)
    changes.update(user=models.Subquery(seat.values("user")))


class Migration(migrations.Migration):
    dependencies = [("history", "0002_rated_user")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
