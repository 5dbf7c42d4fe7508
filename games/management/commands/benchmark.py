import json
import pkgutil
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from django.core.management.base import BaseCommand, CommandError

# Benchmarks may read test data, so they live with the tests and are imported only when asked for.
PACKAGE = "tests.benchmarks"


class Command(BaseCommand):
    help = "Run one of the benchmarks in tests/benchmarks/ and print its figures."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="a module of tests/benchmarks/, such as engine")
        parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        name, known = options["name"].strip().lower().replace("-", "_"), _names()
        if name not in known:
            raise CommandError(f"There is no benchmark {options['name']!r}. Choose from: {', '.join(known)}.")
        figures = import_module(f"{PACKAGE}.{name}").run()
        self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(_lines(figures)))


def _names() -> list[str]:
    try:
        package = import_module(PACKAGE)
    except ModuleNotFoundError:
        raise CommandError(
            "The benchmarks are in the folder tests/, which is absent. Run them from a clone of the project."
        ) from None
    modules = pkgutil.iter_modules(package.__path__)
    return [module.name for module in modules if not module.name.startswith(("_", "test_"))]


def _lines(figures: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        if isinstance(value, Mapping):
            yield f"{indent}{name}:"
            yield from _lines(value, indent + "  ")
        else:
            yield f"{indent}{name}: {value}"
