from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from accounts.request import UserRequest
from games.leagues.models import League
from games.notifications.models import Hook
from games.views.hooks import hook_page


@login_required
def league_hook(request: UserRequest, slug: str) -> HttpResponse:
    return hook_page(request, {"scope": Hook.Scope.LEAGUE, "league": get_object_or_404(League, slug=slug)})
