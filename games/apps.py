from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        import games.live.sign_outs  # noqa: F401 - connects its receivers
        from accounts.guests import signed_in_as
        from games.actions.guests import move_to_account
        from games.actions.sitting import ended
        from games.notifications import hooks

        signed_in_as.connect(move_to_account)
        ended.connect(hooks.game_ended)
