from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mute_as_mail(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """One list stood for both channels."""
    apps.get_model("accounts", "User").objects.update(muted_pushes=models.F("muted"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_language")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="muted_pushes",
            field=models.JSONField(blank=True, default=list, verbose_name="kinds of push turned off"),
        ),
        migrations.RunPython(mute_as_mail, migrations.RunPython.noop),
    ]
