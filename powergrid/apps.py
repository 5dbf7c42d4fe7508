from django.apps import AppConfig


class PowergridConfig(AppConfig):
    name = "powergrid"

    def ready(self) -> None:
        import powergrid.celery
        import powergrid.signals  # noqa: F401
