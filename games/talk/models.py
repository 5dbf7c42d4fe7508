from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Message(models.Model):
    MAX_LENGTH = 500

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="messages", verbose_name=_("game"))
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="messages",
        verbose_name=_("author"),
    )
    text = models.CharField(_("text"), max_length=MAX_LENGTH)
    made_at = models.DateTimeField(_("time"), default=timezone.now)
    removed = models.BooleanField(_("removed by staff"), default=False)
    withdrawn = models.BooleanField(default=False)  # with its author's account; kept for an open report

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        ordering = ["pk"]
        indexes = [models.Index(fields=["author", "made_at"])]

    def __str__(self) -> str:
        return self.text


class Report(models.Model):
    message = models.ForeignKey(Message, models.CASCADE, related_name="reports", verbose_name=_("message"))
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("reported by")
    )
    made_at = models.DateTimeField(_("time"), default=timezone.now)
    handled = models.BooleanField(_("handled"), default=False)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(fields=["message", "reporter"], name="one_report_per_reporter")
        ]

    def __str__(self) -> str:
        return str(self.message)
