import unicodedata
import zoneinfo
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_PASSWORD_LENGTH = 200
# Letters and marks by category, but they draw nothing, so one name could pass for another.
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def validate_name(name: str) -> None:
    for character in name:
        # Marks (M) are the vowels of Hindi, Thai and others.
        allowed = unicodedata.category(character)[0] in "LMN" or character in "._-"
        if not allowed or any(word in unicodedata.name(character, "") for word in INVISIBLE):
            raise ValidationError(_("A name may hold letters of any script, digits and . _ - but no spaces."))
    if not name[:1].isalnum():
        raise ValidationError(_("A name must start with a letter or a digit."))


name_validators = [validate_name]


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("That is no known time zone."))


class MaximumLengthValidator:
    def validate(self, password: str, user: object = None) -> None:
        if len(password) > MAX_PASSWORD_LENGTH:
            raise ValidationError(
                _("A password may have up to %(limit)d characters.") % {"limit": MAX_PASSWORD_LENGTH}
            )

    def get_help_text(self) -> str:
        return ""
