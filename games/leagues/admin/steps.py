"""A step is an admin page about one row: it explains what will happen, asks, and then does it."""

from functools import partial
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.leagues import cautions, launching, previews
from games.leagues.models import Division, Entrant, Fixture, Season
from games.leagues.rulings import Grounds
from games.leagues.seasons import why_not
from games.refused import Refused
from games.views.forms.fields import one_line


class Step(FormView[Any]):
    template_name = "admin/leagues/step.html"
    form_class: type[forms.Form] = forms.Form
    pages: admin.ModelAdmin[Any] = None  # type: ignore[assignment]  # given to `as_view`
    button: ClassVar[StrOrPromise]
    explanation: ClassVar[StrOrPromise] = ""
    status: ClassVar[Season.Status | None] = None  # that the season must have

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.row = get_object_or_404(self.pages.get_queryset(request), pk=kwargs["pk"])
        self.season: Season = self.row if isinstance(self.row, Season) else self.row.season
        if self.status and self.season.status != self.status:
            messages.warning(request, why_not(self.season))
            return redirect(self.season.desk_url)
        return super().dispatch(request, *args, **kwargs)

    def act(self, data: dict[str, Any]) -> str:
        """Returns what was done, for the message and the admin's history. Raises `Refused`."""
        raise NotImplementedError

    def get_success_url(self) -> str:
        return self.season.desk_url

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **self.pages.admin_site.each_context(self.request),
            "title": self.button,
            "subtitle": self.row,
            "season": self.season,
            "row": self.row,
            **super().get_context_data(**kwargs),
        }

    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            deed = self.act(form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            return self.form_invalid(form)
        return self.done(deed)

    def done(self, deed: str) -> HttpResponse:
        self.pages.log_change(self.request, self.row, deed)
        messages.success(self.request, deed)
        return redirect(self.get_success_url())


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=300,
        help_text=_("It is shown on the season’s page, and mailed to the players concerned."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields([name for name in self.fields if name != "reason"])

    def clean_reason(self) -> str:
        return one_line(self.cleaned_data["reason"])


class RulingStep(Step):
    """Sending the form shows what the ruling would do. Only confirming that makes it."""

    template_name = "admin/leagues/ruling.html"
    status = Season.Status.RUNNING
    form_class: type[forms.Form] = ReasonForm
    voids: ClassVar[bool] = False

    def grounds(self, data: dict[str, Any]) -> Grounds:
        assert isinstance(self.request.user, User)
        return Grounds(self.request.user, data["reason"])

    def divisions(self) -> list[Division]:
        """Those whose tables it can change."""
        if isinstance(self.row, Entrant | Fixture):
            return [self.row.division] if self.row.division else []
        return list(self.season.divisions.all())

    def fixture(self) -> Fixture | None:
        return self.row if isinstance(self.row, Fixture) else None

    def cautions(self) -> list[str]:
        """What no reversal takes back, besides that which the preview sees for itself."""
        return cautions.about_stages(self.season, self.fixture(), voiding=self.voids)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        if "change" in self.request.POST:
            return self.form_invalid(form)
        seen, act = self.request.POST.get("seen", ""), partial(self.act, form.cleaned_data)
        try:
            preview = previews.attempt(self.season.pk, act, self.divisions(), seen)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            return self.form_invalid(form)
        if preview.mark != seen:
            shown = {"preview": preview, "lasting": preview.lasting + self.cautions(), "is_stale": bool(seen)}
            return self.render_to_response(self.get_context_data(form=form, **shown))
        launching.start_due()
        return self.done(preview.deed)
