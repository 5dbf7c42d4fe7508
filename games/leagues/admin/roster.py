"""Uploading a roster, and its preview."""

import secrets
from dataclasses import asdict
from typing import Any

from django import forms
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues import entering
from games.leagues.admin.before_start import DraftStep
from games.leagues.roster import MAX_BYTES, BadRoster, Person, Roster, read_roster
from games.refused import Refused
from powergrid.web.limits import hourly_limit

UPLOAD_KEPT_SECONDS = 60 * 60  # seconds between a roster's upload and its confirmation


class RosterForm(forms.Form):
    roster = forms.FileField(
        label=_("Roster"),
        help_text=_("CSV or xlsx, with up to 5,000 rows and 2 MB."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def clean_roster(self) -> Roster:
        try:
            return read_roster(self.cleaned_data["roster"].read(MAX_BYTES + 1))
        except BadRoster as error:
            raise ValidationError(list(error.problems)) from None


@method_decorator(hourly_limit("upload"), name="dispatch")
class UploadRoster(DraftStep):
    button = _("Upload a roster")
    explanation = _(
        "A spreadsheet with each player’s email address, and their name if you like. "
        "You see what it comes to before anyone is entered or mailed."
    )
    form_class = RosterForm

    def form_valid(self, form: forms.Form) -> HttpResponse:
        key = secrets.token_hex(16)
        cache.set(f"roster.{self.season.pk}.{key}", asdict(form.cleaned_data["roster"]), UPLOAD_KEPT_SECONDS)
        return redirect(f"{reverse('admin:leagues_season_preview', args=[self.season.pk])}?roster={key}")


@method_decorator(hourly_limit("league_invitation"), name="dispatch")
class PreviewRoster(DraftStep):
    template_name = "admin/leagues/roster.html"
    button = _("Enter and invite these players")

    def read(self) -> Roster | None:
        key = self.request.GET.get("roster", "")
        kept = cache.get(f"roster.{self.season.pk}.{key}") if key.isascii() and key.isalnum() else None
        return kept and Roster([Person(**each) for each in kept["people"]], kept["notes"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        read = self.read()
        matches = entering.match(self.season, read.people) if read else []
        new = [each for each in matches if not each.is_known]
        return super().get_context_data(**kwargs) | {
            "title": _("Check the roster"),
            "roster": read,
            "matches": matches,
            "to_enter": sum(bool(each.user) for each in new),
            "to_invite": sum(not each.user for each in new),
            "known": len(matches) - len(new),
        }

    def act(self, data: dict[str, Any]) -> str:
        if not (read := self.read()):
            raise Refused(gettext("This preview has expired. Upload the roster again."))
        entered, invited = entering.enter_roster(self.season, read.people)
        wording = gettext("Players entered: %(entered)d. Invited: %(invited)d.")
        return wording % {"entered": entered, "invited": invited}
