from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Notice(models.Model):
    """A row of the outbox. It is written in the transaction of its cause, and deleted once it is sent."""

    class Kind(models.TextChoices):
        LETTER = "letter", _("account mail")
        INVITATION = "invitation", _("invitation")
        TURN = "turn", _("your turn")

    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices")
    game = models.ForeignKey("games.Game", models.CASCADE, null=True, related_name="notices")
    content = models.JSONField(default=dict)  # a letter whole; other kinds are worded when they are sent

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    due_at = models.DateTimeField(
        _("due"), null=True, db_index=True
    )  # none once the address is refused for good
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(_("failed attempts"), default=0)
    error = models.TextField(_("last error"), blank=True)

    class Meta:
        verbose_name = _("unsent notice")
        verbose_name_plural = _("outbox")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.user or ', '.join(self.content['to'])}"
