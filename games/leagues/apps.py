from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaguesConfig(AppConfig):
    name = "games.leagues"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        from games.actions.account_deletion import erasing
        from games.leagues import entering

        erasing.connect(entering.forget)
