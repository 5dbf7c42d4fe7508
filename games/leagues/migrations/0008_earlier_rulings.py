from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Q


def carry_over(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """No table changes, and a running season's rulings can be reversed where that needs no lost fact."""
    alias = schema_editor.connection.alias
    for season in apps.get_model("leagues", "Season").objects.using(alias).exclude(status="draft"):
        season.entrants.filter(Q(status="withdrawn") | Q(user__is_active=False)).update(results_stand=True)
        if season.status == "closed":
            freeze_zones(season)
            continue
        for ruling in season.rulings.order_by("pk"):
            complete(season, ruling)
        apps.get_model("leagues", "Chore").objects.using(alias).create(season_id=season.pk)


def freeze_zones(season: Any) -> None:
    for division in season.divisions.all():
        has_results = division.fixtures.filter(status__in=["played", "adjudicated"]).exists()
        finalists = season.finalists if division.level == 1 and has_results else 0
        for at, entrant in enumerate(division.entrants.exclude(place=None).order_by("place", "seed", "pk")):
            step = (entrant.next_level or division.level) - division.level
            entrant.zone = {-1: "up", 1: "down"}.get(step, "final" if at < finalists else "")
            entrant.save(update_fields=["zone"])


def complete(season: Any, ruling: Any) -> None:
    entrant = season.entrants.filter(user=ruling.user_id, status="withdrawn").first()
    if ruling.penalty:
        ruling.before = {}
    elif (fixture := ruling.fixture) and not fixture.rulings.filter(pk__lt=ruling.pk).exists():
        seats = {seat.pk: [None, 0] for seat in fixture.seats.all()}  # a game's own result is taken in anew
        ruling.before = {"status": "running" if fixture.game_id else "planned", "seats": seats}
    elif entrant and ruling.kind == "withdrawn":
        games = entrant.seats.exclude(fixture__game=None).values_list("fixture__game", flat=True)
        ruling.entrant, ruling.before = entrant, {"games": list(games)}
    elif entrant and ruling.kind == "substituted":  # each substitute took over the seed
        entrant.successor = season.entrants.filter(seed=entrant.seed, pk__gt=entrant.pk).order_by("pk").last()
        entrant.save(update_fields=["successor"])
    ruling.save()


class Migration(migrations.Migration):
    dependencies = [("leagues", "0007_reversible_rulings")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
