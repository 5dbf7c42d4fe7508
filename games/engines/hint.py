"""A suggested move with its reason. Bots give hints, and the site words them."""

from typing import Any

import msgspec

from games.engines.protocol import Json


class Hint(msgspec.Struct, frozen=True):
    """The reason is a code and its values instead of a sentence, so that it can be worded in any language."""

    move: Any
    code: str
    values: Json = {}
