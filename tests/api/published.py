"""What the API has promised, a fact a line. `python -m tests.api.published` adds what is new."""

import json
import os
from pathlib import Path

import django

FILE = Path(__file__).with_suffix(".txt")
NEEDS = " needs "


def stored():
    return set(FILE.read_text().splitlines())


def present():
    from games.api import urls

    return set(facts(json.loads(urls.schema())))


def broken(promised, now):
    """Facts that are gone, and demands that an operation did not make before."""
    subjects = {fact.split()[0] for fact in promised}
    demands = {fact for fact in now - promised if NEEDS in fact and fact.split()[0] in subjects}
    return sorted((promised - now) | demands)


def facts(schema):
    types = schema["components"]["schemas"]
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            yield f"{name} is {method.upper()} {path}"
            if {} not in operation["security"]:
                yield f"{name}{NEEDS}a token"
            for each in operation["parameters"]:
                yield from _field(f"{name} takes {each['name']}", each["schema"])
                yield from [f"{name}{NEEDS}{each['name']}"] * each["required"]
            if body := operation.get("requestBody"):
                sent = _type(body["content"]["application/json"]["schema"])
                yield f"{name}{NEEDS}a {sent}"
            status = min(operation["responses"])
            content = operation["responses"][status].get("content")
            answer = _type(content["application/json"]["schema"]) if content else "alone"
            yield f"{name} gives {status} {answer}"
    sent = _sent_types(schema)
    for name, shape in types.items():
        yield from (f"{name} can be {_type(each)}" for each in shape.get("oneOf", ()))
        for field, each in shape.get("properties", {}).items():
            is_required = field in shape.get("required", ())
            yield from _field(f"{name} {'has' if is_required else 'can have'} {field}", each)
            yield from [f"{name}{NEEDS}{field}"] * (is_required and name in sent)


def _sent_types(schema):
    """Those that a request's body can hold, at any depth."""
    types, found = schema["components"]["schemas"], set()
    text = json.dumps(
        [each.get("requestBody") for path in schema["paths"].values() for each in path.values()]
    )
    while more := {name for name in types.keys() - found if f'/{name}"' in text}:
        found |= more
        text = json.dumps([types[name] for name in more])
    return found


def _field(subject, schema):
    default = f" = {json.dumps(schema['default'])}" if "default" in schema else ""
    yield f"{subject}: {_type(schema)}{default}"
    for part in (schema, schema.get("items", {}), *schema.get("anyOf", ())):
        yield from (f"{subject}, which can be {value}" for value in part.get("enum", ()))


def _type(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"[{_type(schema['items'])}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{{_type(values)}}}"
    return json.dumps(schema["const"]) if "const" in schema else schema.get("format") or schema["type"]


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "powergrid.settings")
    django.setup()
    if faults := broken(stored(), present()):
        raise SystemExit("\n".join(["These would break programs:", *faults]))
    FILE.write_text("".join(f"{fact}\n" for fact in sorted(present())))
