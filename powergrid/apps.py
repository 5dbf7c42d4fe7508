from django.apps import AppConfig


class PowergridConfig(AppConfig):
    name = "powergrid"

    def ready(self) -> None:
        import powergrid.celery  # noqa: F401
