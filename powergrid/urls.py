from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from powergrid.web import views

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]  # for its rate limits
admin.site.site_header = admin.site.site_title = format_lazy(_("{site} admin"), site=settings.SITE_NAME)

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.leagues.urls")),
    path("", include("games.api.page")),  # the API itself is behind its middleware
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    re_path(r"^healthz/?$", views.healthz, name="healthz"),
    path("too-large/", views.too_large, name="too_large"),
    path("robots.txt", views.robots, name="robots"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
handler400 = views.bad_request
