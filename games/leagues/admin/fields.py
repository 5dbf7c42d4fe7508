import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User

MAX_NAMES = 200
MAX_POINTS = 1000


class UsersField(forms.CharField):
    """Names, typed out: a picker would show organisers every account."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAMES * 40, **kwargs)

    def clean(self, value: Any) -> list[User]:
        names = re.findall(r"[^\s,;@、]+", unicodedata.normalize("NFKC", super().clean(value)))
        if len(names) > MAX_NAMES:
            raise ValidationError(_("Name up to %(limit)d players at a time.") % {"limit": MAX_NAMES})
        found = {name: User.objects.member(name) for name in names}
        if unknown := [name for name, user in found.items() if not user]:
            raise ValidationError([_("Nobody is called “%(name)s”.") % {"name": name} for name in unknown])
        return list(dict.fromkeys(user for user in found.values() if user))


class PointsField(forms.CharField):
    """The points for each place at a table of one size, such as 10/6/3/1."""

    def __init__(self, size: int, **kwargs: Any) -> None:
        super().__init__(max_length=60, **kwargs)
        self.size = size

    def clean(self, value: Any) -> list[int]:
        parts = re.split(r"[\s/,;–-]+", unicodedata.normalize("NFKC", super().clean(value)).rstrip("/,; "))
        if len(parts) != self.size or not all(part.isdecimal() and int(part) <= MAX_POINTS for part in parts):
            wording = _("Give %(count)d whole numbers from 0 to %(most)d, one for each place.")
            raise ValidationError(wording % {"count": self.size, "most": MAX_POINTS})
        points = [int(part) for part in parts]
        if points != sorted(points, reverse=True):
            raise ValidationError(_("A place cannot be worth more than the one above it."))
        return points
