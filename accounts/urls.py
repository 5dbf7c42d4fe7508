from django.urls import path

from accounts import views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("language/", views.choose_language, name="language"),
    path("first-admin/<slug:token>/", views.create_first_admin, name="first_admin"),
]
