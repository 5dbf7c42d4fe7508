"""Uploading a roster, and its preview."""

import secrets
from functools import cached_property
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

from games.leagues import entering, invitations
from games.leagues.admin.before_start import DraftStep
from games.leagues.admin.roster_columns import ColumnsForm
from games.leagues.roster import MAX_BYTES, BadRoster, Choice, Roster, Sheet, read_sheet
from games.leagues.roster.problems import capped
from games.refused import Refused
from powergrid.web.limits import hourly_limit

UPLOAD_KEPT_SECONDS = 60 * 60  # seconds between a roster's upload and its confirmation


class RosterForm(forms.Form):
    roster = forms.FileField(
        label=_("Roster"),
        help_text=_("CSV, xlsx or vCard, with up to 5,000 rows and 2 MB."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.vcf"}),
    )

    def clean_roster(self) -> Sheet:
        try:
            sheet = read_sheet(self.cleaned_data["roster"].read(MAX_BYTES + 1))
            sheet.read(Choice())  # refuses what no choice of columns would mend
        except BadRoster as error:
            raise ValidationError(list(error.problems)) from None
        return sheet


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
        cache.set(f"sheet.{self.season.pk}.{key}", form.cleaned_data["roster"], UPLOAD_KEPT_SECONDS)
        return redirect(f"{reverse('admin:leagues_season_preview', args=[self.season.pk])}?roster={key}")


@method_decorator(hourly_limit("league_invitation"), name="dispatch")
class PreviewRoster(DraftStep):
    template_name = "admin/leagues/roster.html"
    button = _("Enter and invite these players")

    @cached_property
    def sheet(self) -> Sheet | None:
        key = self.request.GET.get("roster", "")
        return cache.get(f"sheet.{self.season.pk}.{key}") if key.isascii() and key.isalnum() else None

    def read(self, sheet: Sheet) -> tuple[ColumnsForm, Roster | None]:
        """By the columns that the page's address names, or else by a guess. None if the form has errors."""
        guess = sheet.read(Choice())
        if "address" not in self.request.GET:
            return ColumnsForm(sheet, guess.columns), guess
        form = ColumnsForm(sheet, guess.columns, self.request.GET)
        try:
            return form, sheet.read(form.choice()) if form.is_valid() else None
        except BadRoster as error:
            form.add_error(None, ValidationError(error.problems))
            return form, None

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        columns, roster = self.read(self.sheet) if self.sheet else (None, None)
        matches = entering.match(self.season, roster.people) if roster else []
        new = [each for each in matches if not each.is_known]
        return super().get_context_data(**kwargs) | {
            "title": _("Check the roster"),
            "columns": columns,
            "roster": roster,
            "faults": capped(roster.faults) if roster else [],
            "matches": matches,
            "to_enter": sum(bool(each.user) for each in new),
            "to_invite": sum(not each.user for each in new),
            "known": len(matches) - len(new),
        }

    def act(self, data: dict[str, Any]) -> str:
        if not self.sheet:
            raise Refused(gettext("This preview has expired. Upload the roster again."))
        _form, roster = self.read(self.sheet)
        if not roster or roster.faults:
            raise Refused(gettext("Nobody was entered, since the roster has faults."))
        return invitations.outcome(*entering.enter_roster(self.season, roster.people))
