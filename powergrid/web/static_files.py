import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from servestatic.storage import CompressedManifestStaticFilesStorage

IMPORT = re.compile(rb'@import url\("(\w+\.css)"\);')


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Writes out the `@import`s of our stylesheets. One file needs one request, and compresses better."""

    def post_process(self, paths: dict[str, tuple[Any, str]], **options: Any) -> Any:
        for name, (source, path) in paths.items():
            if Path(name).parent == Path("css") and not options["dry_run"]:
                self.delete(name)  # with --link, writing to it would change the source
                self.save(name, ContentFile(_with_imports(Path(source.path(path)))))
                paths[name] = self, name
        return super().post_process(paths, **options)


def _with_imports(sheet: Path) -> bytes:
    return IMPORT.sub(lambda found: sheet.with_name(found[1].decode()).read_bytes(), sheet.read_bytes())


def options() -> dict[str, Any]:
    """For ServeStatic, which answers before Django is asked."""
    return {
        "root": settings.STATIC_ROOT,
        "prefix": settings.STATIC_URL,
        "allow_all_origins": False,  # only our own pages load them
        "add_headers_function": _forbid_sniffing,
    }


def _forbid_sniffing(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
