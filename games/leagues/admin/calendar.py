"""Putting a league on a calendar, holding it, and taking it off."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues.admin.steps import Step
from games.leagues.calendar import keeping
from games.leagues.models import Calendar


class CalendarForm(forms.ModelForm[Calendar]):
    class Meta:
        model = Calendar
        fields = [
            *("signup_days", "season_days", "break_days", "stage_days"),
            *("division_size", "fewest_players", "notice_days", "unfinished"),
        ]
        widgets = {"unfinished": forms.RadioSelect}


class SetUp(Step):
    template_name = "admin/leagues/calendar.html"
    button = _("Run the league by a calendar")
    form_class: Any = CalendarForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"instance": self.season.league.on_calendar}

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        if self.season.is_cup:
            del form.fields["division_size"]
        return form

    def act(self, data: dict[str, Any]) -> str:
        with keeping.changing(self.season.league) as calendar:
            for name, value in data.items():
                setattr(calendar, name, value)
        return gettext("Saved the calendar.")


class CalendarStep(Step):
    def form_valid(self, form: forms.Form) -> Any:
        if not self.season.league.on_calendar:
            form.add_error(None, gettext("This league is not on a calendar."))
            return self.form_invalid(form)
        return super().form_valid(form)


class Hold(CalendarStep):
    button = _("Hold the next step")
    explanation = _("Sign-up or play goes on, and the dates move along a day at a time.")

    def act(self, data: dict[str, Any]) -> str:
        keeping.hold(self.season.league)
        return gettext("Held the calendar.")


class Release(CalendarStep):
    button = _("Let the calendar go on")

    def act(self, data: dict[str, Any]) -> str:
        keeping.release(self.season.league)
        return gettext("The calendar goes on.")


class ByHand(CalendarStep):
    button = _("Take the league off the calendar")
    explanation = _(
        "The season keeps its dates. From now on, you start and close each season yourself. "
        "Players who have yet to confirm are entered."
    )

    def act(self, data: dict[str, Any]) -> str:
        keeping.take_off(self.season.league)
        return gettext("Took the league off the calendar.")
