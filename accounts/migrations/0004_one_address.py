from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F


def forget_old_addresses(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Where staff had corrected a user's address, the old one could still reset the password."""
    rows = apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias)
    in_order = rows.filter(primary=True, email__iexact=F("user__email")).values("user")
    outdated = rows.exclude(user__in=in_order).exclude(user__email="")
    for user_id, address in set(outdated.values_list("user", "user__email")):
        rows.filter(user=user_id).exclude(email__iexact=address).delete()
        rows.update_or_create(user_id=user_id, email=address.lower(), defaults={"primary": True})


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_muted_pushes"), ("account", "0009_emailaddress_unique_primary_email")]

    operations = [migrations.RunPython(forget_old_addresses, migrations.RunPython.noop)]
