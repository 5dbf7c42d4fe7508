from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query

from powergrid.web.links import absolute

PAGE: Any = Query(1, ge=1, le=10_000)  # type: ignore[type-arg]
Row = TypeVar("Row", bound=Any)


def page_of(
    request: HttpRequest, rows: QuerySet[Row], number: int, size: int
) -> tuple[list[Row], str | None]:
    """With the address of the next. One row more shows whether there is one, without counting them all."""
    found = list(rows[(number - 1) * size :][: size + 1])
    return found[:size], address_with(request, page=str(number + 1)) if len(found) > size else None


def address_with(request: HttpRequest, **changes: str) -> str:
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = value
    return absolute(f"{request.path}?{query.urlencode()}")
