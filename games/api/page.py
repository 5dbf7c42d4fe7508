"""The schema as a page for people."""

import json
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import re_path
from django.utils.html import escape, format_html
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.api import door, waiting
from games.engines.protocol import Json
from powergrid.web.links import absolute


class Field(NamedTuple):
    name: str
    type: SafeString
    about: SafeString
    is_optional: bool
    default: str


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    about: SafeString
    needs_token: bool
    must_play: bool
    fields: list[Field]
    status: str
    answer: SafeString | None


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    sections, reference = _reference()
    context = {
        "root": absolute(settings.API_PATH),
        "limits": settings.API_REQUESTS_A_MINUTE,
        "waits": waiting.MAX_FOR_A_USER,
        "sections": sections,
        "reference": reference,
    }
    return render(request, "api/page.html", context)


@cache
def _reference() -> tuple[list[tuple[str, str]], str]:
    """It is in English, as the schema is."""
    schema = json.loads(import_string(f"{door.URLCONF}.schema")())
    types = schema["components"]["schemas"]
    groups: dict[str, list[Operation]] = {}
    for address, methods in schema["paths"].items():
        for method, details in methods.items():
            groups.setdefault(details["tags"][0], []).append(_operation(address, method, details, types))
    shapes = [(name, _about(shape), _fields(shape)) for name, shape in sorted(types.items())]
    used = json.dumps([schema["components"], [each["responses"] for each in _operations(schema)]])
    context = {"groups": groups, "shapes": [shape for shape in shapes if f'/{shape[0]}"' in used]}
    titles = [*groups, "Types"]
    return [(slugify(title), title) for title in titles], render_to_string("api/reference.html", context)


def _operations(schema: Json) -> list[Json]:
    return [details for methods in schema["paths"].values() for details in methods.values()]


def _operation(address: str, method: str, details: Json, types: Json) -> Operation:
    in_query = [each for each in details["parameters"] if each["in"] == "query"]
    fields = [_field(each["name"], each["schema"], each["required"]) for each in in_query]
    if body := details.get("requestBody"):
        fields += _fields(types[_name(body["content"]["application/json"]["schema"])])
    status = min(details["responses"])
    content = details["responses"][status].get("content")
    return Operation(
        id=details["operationId"],
        method=method.upper(),
        path=address.removeprefix(settings.API_PATH),
        about=_prose(details["description"]),
        needs_token={} not in details["security"],
        must_play=details.get("x-token-must-play", False),
        fields=fields,
        status=status,
        answer=content and _type(content["application/json"]["schema"]),
    )


def _about(shape: Json) -> SafeString:
    return (
        format_html("One of {}.", _type(shape)) if "oneOf" in shape else _prose(shape.get("description", ""))
    )


def _fields(shape: Json) -> list[Field]:
    return [
        _field(name, each, name in shape.get("required", ()))
        for name, each in shape.get("properties", {}).items()
    ]


def _field(name: str, schema: Json, is_required: bool) -> Field:
    default = json.dumps(schema["default"]) if schema.get("default") not in (None, "", [], {}) else ""
    return Field(name, _type(schema), _prose(schema.get("description", "")), not is_required, default)


def _name(schema: Json) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def _type(schema: Json) -> SafeString:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', _name(schema))
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return SafeString(" | ".join(map(_type, alternatives)))
    if "enum" in schema or "const" in schema:
        return escape(" | ".join(map(json.dumps, schema.get("enum") or [schema["const"]])))
    if "items" in schema:
        return format_html("[{}]", _type(schema["items"]))
    if isinstance(schema.get("additionalProperties"), dict):
        return format_html("{{string: {}}}", _type(schema["additionalProperties"]))
    if "maximum" in schema:
        return format_html("{} to {}", schema["minimum"], schema["maximum"])
    return escape(schema.get("format") or schema["type"])


def _prose(text: str) -> SafeString:
    """Every other part between backticks is code."""
    parts = enumerate(text.split("`"))
    return SafeString("".join(format_html("<code>{}</code>" if at % 2 else "{}", part) for at, part in parts))


urlpatterns = [re_path(f"^{settings.API_PATH.removeprefix('/')}docs/?$", api_docs, name="api_docs")]
