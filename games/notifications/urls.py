from django.urls import path

from games.notifications import views

urlpatterns = [
    path("accounts/notifications/", views.notifications, name="notifications"),
    path("accounts/notifications/devices/", views.devices, name="devices"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
