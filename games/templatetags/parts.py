from django import template
from django.utils.safestring import SafeString, mark_safe

from games.live import parts

register = template.Library()


@register.simple_block_tag(takes_context=True)
def in_parts(context: template.RequestContext, content: SafeString) -> SafeString:
    """A script that does not say which parts it holds is from an earlier release, and gets plain HTML."""
    headers = context.request.headers
    if parts.HEADER not in headers and "HX-Request" in headers:
        return content
    return mark_safe(parts.marked(content, headers.get(parts.HEADER, "")))
