from collections.abc import Iterable

from django.utils.translation import pgettext


def listed(items: Iterable[object]) -> str:
    """Such as "a, b and c". Django's `get_text_list` puts spaces where Chinese has none."""
    *most, last = [str(item) for item in items] or [""]
    if not most:
        return last
    joined = pgettext("between the items of a list", ", ").join(most)
    return pgettext("the end of a list", "%(most)s and %(last)s") % {"most": joined, "last": last}
