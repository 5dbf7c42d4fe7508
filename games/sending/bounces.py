"""Whether an address is dead. One answer often cannot tell, so the fate of other mail counts too."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.notifications.models import Bounce, Notice
from games.sending.smtp_answers import Blame, Rejection

LONGEST_HOLD = timedelta(hours=24)  # for which one address can keep timeouts waiting
STREAK_GAP = timedelta(hours=2)  # well over the slowest retry: refusals further apart are separate matters
KEEP_FOR = timedelta(days=90)
TOO_MANY_DEAD = 3  # confirmed addresses in a row: then the server says so of everyone
Verdict = Bounce.Verdict


def passed(address: str) -> None:
    if Bounce.objects.exists():
        Bounce.objects.filter(address=address.lower()).delete()
        Bounce.objects.filter(last_at__lt=timezone.now() - KEEP_FOR).delete()
        Bounce.objects.filter(others_pass=False).update(others_pass=True)


def is_dead_after(address: str, rejection: Rejection) -> bool:
    now = timezone.now()
    user = User.objects.filter(email__iexact=address).first()
    fields: dict[str, Any] = {"user": user, "answer": rejection.answer}
    bounce, _ = Bounce.objects.get_or_create(
        address=address.lower(), defaults={"first_at": now, "last_at": now, **fields}
    )
    if bounce.verdict == Verdict.OPEN and now - bounce.last_at > STREAK_GAP:
        bounce.first_at, bounce.others_pass = now, False
        fields |= {"first_at": now, "others_pass": False}
    unexplained = Bounce.objects.filter(others_pass=False)
    confirmed = unexplained.filter(user__emailaddress__verified=True).distinct()
    if not bounce.others_pass and confirmed.count() >= TOO_MANY_DEAD:
        _revive(confirmed)
        verdict = Verdict.OPEN
    else:
        rivals = (Bounce.objects.filter(last_at__gte=now - STREAK_GAP) | unexplained).exclude(pk=bounce.pk)
        alone = not rivals.exclude(verdict=Verdict.DEAD).exists()
        verdict = _verdict(bounce, rejection, alone=alone, overdue=now - bounce.first_at >= LONGEST_HOLD)
    # Not save(): another worker may have deleted the row, or set `others_pass`.
    Bounce.objects.filter(pk=bounce.pk).update(last_at=now, verdict=verdict, **fields)
    return verdict == Verdict.DEAD


def _verdict(bounce: Bounce, rejection: Rejection, *, alone: bool, overdue: bool) -> Bounce.Verdict:
    if bounce.verdict == Verdict.DEAD:
        return Verdict.DEAD
    if rejection.blame == Blame.SITE:
        # A server that will not relay still takes mail for its own domain, so other mail proves little.
        return Verdict.DEAD if overdue and alone and bounce.others_pass else Verdict.OPEN
    if (rejection.blame == Blame.ADDRESS or bounce.others_pass) and (rejection.permanent or overdue):
        return Verdict.DEAD
    return Verdict.LAPSED if overdue and alone else Verdict.OPEN


def _revive(bounces: QuerySet[Bounce]) -> None:
    dead = list(bounces.filter(verdict=Verdict.DEAD))
    Bounce.objects.filter(pk__in=[bounce.pk for bounce in dead]).update(verdict=Verdict.OPEN)
    given_up = Notice.objects.filter(user__in=[bounce.user_id for bounce in dead], due_at=None)
    given_up.update(due_at=timezone.now(), bounced=False)
