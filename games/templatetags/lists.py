from django import template
from django.template import RequestContext

register = template.Library()


@register.simple_tag(takes_context=True)
def page_url(context: RequestContext, name: str, number: int) -> str:
    """This page with another page of one of its lists, and scrolled to that."""
    query = context.request.GET.copy()
    query.pop("stamp", None)
    query[name] = str(number)
    return f"?{query.urlencode()}#list-{name}"
