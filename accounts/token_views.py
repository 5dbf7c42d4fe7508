from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import tokens
from accounts.access import account_required
from accounts.forms import TokenForm
from accounts.request import UserRequest


@account_required(gettext_lazy("A token needs an account."))
@never_cache
def your_tokens(request: UserRequest) -> HttpResponse:
    """A new secret is in the answer to the post itself: to outlive a redirect, it would have to be stored."""
    user = request.user
    if "revoke" in request.POST:
        for token in user.tokens.all():
            if str(token.pk) == request.POST["revoke"]:
                token.delete()
                messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token})
        return redirect("tokens")
    form, secret = TokenForm(user, request.POST or None), ""
    if form.is_valid():
        form, secret = TokenForm(user), tokens.create(user, **form.cleaned_data)
    context = {"form": form, "secret": secret, "tokens": user.tokens.all()}
    return render(request, "account/tokens.html", context)
