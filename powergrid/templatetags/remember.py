"""`{% remember card seat=row.seat %}…{% endremember %}` draws its body once for each set of values.

The body sees those values and nothing else, so one reader's page cannot get into another's.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils import timezone, translation

SIZE = 2048  # for each use of the tag; a piece has up to 2 kB

register = template.Library()


class Remember(template.Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist
        self.draw = lru_cache(SIZE)(self._draw)

    def render(self, context: template.Context) -> str:
        values = tuple(_frozen(value.resolve(context)) for value in self.values.values())
        return self.draw(
            values, context.template, translation.get_language(), timezone.get_current_timezone()
        )

    def _draw(self, values: tuple[Hashable, ...], page: template.Template, *locale: Hashable) -> str:
        context = template.Context(dict(zip(self.values, values, strict=True)))
        with context.render_context.push_state(page), context.bind_template(page):
            return self.nodelist.render(context)


def _frozen(value: Any) -> Hashable:
    return tuple(value) if isinstance(value, list) else value


@register.tag
def remember(parser: Parser, token: Token) -> Remember:
    pairs = (bit.split("=", 1) for bit in token.split_contents()[1:])
    values = {pair[0]: parser.compile_filter(pair[-1]) for pair in pairs}
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Remember(values, nodelist)
