from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Invitation(models.Model):
    """Lets a user see an open table and join it. After the start, it says whom to tell so."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    declined = models.BooleanField(_("declined"), default=False)
    barred = models.BooleanField(_("removed by the host"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_invitation_per_user")]

    def __str__(self) -> str:
        return f"{self.user}, {self.game}"
