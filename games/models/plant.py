from django.db import models
from django.utils.translation import gettext_lazy as _


class Plant(models.Model):
    """A plant that was bought: by whom, when, for how much, and when it was scrapped."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="plants", verbose_name=_("game"))
    player = models.ForeignKey("Player", models.CASCADE, related_name="plants", verbose_name=_("player"))
    card = models.CharField(_("plant"), max_length=32)  # as a record names it, such as 13 or 33.5
    price = models.PositiveIntegerField(_("price"))
    round = models.PositiveIntegerField(_("bought in round"))
    by_bot = models.BooleanField(_("bought by a bot, or in a record"))
    scrapped_round = models.PositiveIntegerField(_("scrapped in round"), null=True)

    class Meta:
        verbose_name = _("plant")
        verbose_name_plural = _("plants")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.card
