"""Room on Python's stack for a whole request.

CPython keeps frames in chunks of 16 kB, and before 3.13's later releases it maps and unmaps one each time
that a call crosses a chunk's end. Nested templates do that hundreds of times in a
table. A frame that asks for much room gets a larger chunk, and the calls beneath it fit into the rest.
"""

from collections.abc import Callable
from typing import Any

WORDS = 2**15  # the chunk is then 512 kB, of which only the pages in use take memory


def with_room(application: Callable[..., Any]) -> Callable[..., Any]:
    def roomy(*arguments: Any) -> Any:
        return application(*arguments)

    roomy.__code__ = roomy.__code__.replace(co_stacksize=WORDS)
    return roomy
