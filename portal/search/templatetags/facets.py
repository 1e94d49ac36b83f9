from django import template
from django.template import RequestContext

register = template.Library()


@register.simple_tag(takes_context=True)
def toggled(context: RequestContext, name: str, value: str) -> str:
    """Returns this page's query with one facet chosen or, if it already is, cleared."""
    query = context.request.GET.copy()
    query.pop("page", None)
    if query.pop(name, None) != [value]:
        query[name] = value
    return f"?{query.urlencode()}"
