from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")  # allauth's section of the admin is called Accounts

    def ready(self) -> None:
        import accounts.guests  # noqa: F401 - connects its receiver
