from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaguesConfig(AppConfig):
    name = "games.leagues"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        from games.actions.account_deletion import erasing
        from games.leagues import chores, entering, invitations
        from games.sending.mail import letter_bounced

        chores.connect()
        erasing.connect(entering.forget)
        letter_bounced.connect(invitations.tell_of_bounce)
