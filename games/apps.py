from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        import games.live.sign_outs  # noqa: F401 - connects its receivers
        from accounts.guests import signed_in_as
        from games.actions.guests import move_to_account

        signed_in_as.connect(move_to_account)
