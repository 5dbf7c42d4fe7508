from django.urls import path

from accounts import guest_views, token_views, views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("tokens/", token_views.your_tokens, name="tokens"),
    path("language/", views.choose_language, name="language"),
    path("signup/", guest_views.sign_up, name="account_signup"),
    path("signup/confirm/", guest_views.await_confirmation, name="guest_confirmation"),
    path("login/", guest_views.sign_in, name="account_login"),
    path("invited/<slug:token>/", views.invited, name="invited"),
    path("confirm-email/", views.await_confirmation, name="account_email_verification_sent"),
    path("first-admin/<slug:token>/", views.create_first_admin, name="first_admin"),
]
