"""A backup is gzipped JSON lines: a header, each model's heading and rows, and a count to end with."""

import gzip
import io
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

import chardet
import msgspec

FORMAT = 1
MAX_LINE_BYTES = 16 * 1024 * 1024  # a row with a game's state has some 10 kB
Row = list[Any]


class BadBackup(Exception):
    """The message completes the sentence "The file cannot be restored: …"."""


class Header(msgspec.Struct):
    powergrid_backup: int
    made_at: datetime
    migrations: list[tuple[str, str]]  # all that the database had applied


class Heading(msgspec.Struct, tag="table"):
    model: str
    columns: list[str]


class End(msgspec.Struct, tag="end"):
    rows: int


def write(path: Path, header: Header, lines: Iterable[Heading | tuple[Any, ...]]) -> int:
    """Returns the count of rows. The file appears only when whole, and only its owner can read it."""
    rows = 0
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as raw:
            with io.BufferedWriter(gzip.GzipFile("", "wb", 6, raw)) as file:
                for line in chain([header], lines):
                    rows += isinstance(line, tuple)
                    file.write(msgspec.json.encode(line) + b"\n")
                file.write(msgspec.json.encode(End(rows)) + b"\n")
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(path)
    return rows


def header_of(path: Path) -> Header:
    with _lines(path) as lines:
        try:
            first = json.loads(next(lines, b""))
            if first["powergrid_backup"] > FORMAT:
                raise BadBackup("it is from a later release. Upgrade first")
            return msgspec.convert(first, Header)
        except (ValueError, RecursionError, KeyError, TypeError):
            raise BadBackup("it is no backup of a Powergrid site") from None


def rows_of(path: Path) -> Iterator[tuple[Heading, Row]]:
    """Raises `BadBackup` at the end, unless the file was whole."""
    decoder: msgspec.json.Decoder[Heading | End | Row] = msgspec.json.Decoder(Heading | End | Row)
    heading, rows = None, 0
    with _lines(path) as lines:
        next(lines)
        for number, line in enumerate(lines, 2):
            try:
                item = decoder.decode(line)
            except (msgspec.DecodeError, UnicodeError):
                raise BadBackup(f"line {number} is damaged") from None
            if isinstance(item, Heading):
                heading = item
            elif item == End(rows) and next(lines, None) is None:
                return
            elif isinstance(item, End) or heading is None or len(item) != len(heading.columns):
                raise BadBackup(f"line {number} does not fit those around it")
            else:
                rows += 1
                yield heading, item
    raise BadBackup("its end is missing")


@contextmanager
def _lines(path: Path) -> Iterator[Iterator[bytes]]:
    """Some browsers and sync tools unpack a file on its way."""
    try:
        with path.open("rb") as raw:
            packed = chardet.detect(raw.peek())["mime_type"] == "application/gzip"
            file = gzip.GzipFile(fileobj=raw) if packed else raw
            yield filter(bytes.strip, iter(lambda: file.readline(MAX_LINE_BYTES), b""))
    except EOFError:
        raise BadBackup("its end is missing") from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadBackup("it is damaged") from None
    except OSError as error:
        raise BadBackup(error.strerror) from None
