from django.urls import path

from accounts import views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("language/", views.choose_language, name="language"),
    path("confirm-email/", views.await_confirmation, name="account_email_verification_sent"),
    path("first-admin/<slug:token>/", views.create_first_admin, name="first_admin"),
]
