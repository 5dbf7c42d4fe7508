"""Copy every model's rows out of the database, or into it.

Models are taken from the migrations that the database has applied, so it need not be up to date.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from powergrid.storage.backups import file
from powergrid.storage.backups.file import BadBackup, Header, Heading, Row
from powergrid.storage.database import snapshot

ROWS_PER_BATCH = 500
Migrations = set[tuple[str, str]]


def known_migrations() -> Migrations:
    return set(MigrationLoader(None).graph.nodes)


def applied_migrations() -> Migrations:
    """Without those of apps that are no longer installed."""
    loader = MigrationLoader(connection)
    return {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}


def dump(path: Path) -> int:
    with snapshot():
        applied = applied_migrations()
        return file.write(
            path, Header(file.FORMAT, timezone.now(), sorted(applied)), _lines(_models(applied))
        )


def load(path: Path) -> int:
    """Put the backup's rows in the place of all others, or change nothing. The schemas must be alike."""
    models, count = _models(applied_migrations()), 0
    names = [model._meta.db_table for model in models.values()]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), names, reset_sequences=True):
                cursor.execute(statement)
            for heading, rows in groupby(file.rows_of(path), key=lambda pair: pair[0]):
                count += _insert(cursor, models, heading, (row for _, row in rows))
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
            connection.check_constraints()
    except IntegrityError as error:
        raise BadBackup(f"its rows do not fit together ({str(error).splitlines()[0]})") from None
    return count


def _models(migrations: Migrations) -> dict[str, type[Model]]:
    apps = MigrationLoader(None).project_state(sorted(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label_lower: model for model in models if model._meta.managed and not model._meta.proxy
    }


def _lines(models: dict[str, type[Model]]) -> Iterator[Heading | tuple[Any, ...]]:
    for label, model in sorted(models.items()):
        columns = [field.attname for field in model._meta.local_concrete_fields]
        yield Heading(label, columns)
        yield from model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_PER_BATCH)


def _insert(cursor: Any, models: dict[str, type[Model]], heading: Heading, rows: Iterable[Row]) -> int:
    """Not through the models, which would stamp times anew."""
    quote, count, database = connection.ops.quote_name, 0, cursor.db
    try:
        meta = models[heading.model]._meta
        fields: list[Any] = [meta.get_field(column) for column in heading.columns]
        columns, blanks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
        values = (
            [
                field.get_db_prep_save(field.to_python(cell), database)
                for field, cell in zip(fields, row, strict=True)
            ]
            for row in rows
        )
        while batch := list(islice(values, ROWS_PER_BATCH)):
            cursor.executemany(f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({blanks})", batch)
            count += len(batch)
    except (KeyError, FieldDoesNotExist, ValidationError, DataError, TypeError, ValueError) as error:
        raise BadBackup(f"the rows of {heading.model} do not fit its table ({error})") from None
    return count
