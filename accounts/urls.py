from django.urls import path

from accounts import views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("first-admin/<slug:token>/", views.create_first_admin, name="first_admin"),
]
