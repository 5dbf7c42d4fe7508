from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "games.leagues.admin_site.AdminSite"
