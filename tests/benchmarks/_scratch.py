from contextlib import contextmanager

from django.conf import settings
from django.test.utils import override_settings, setup_databases, teardown_databases


@contextmanager
def scratch_site():
    """An empty database beside the site's own, and static files straight from the checkout."""
    static = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        with override_settings(
            STORAGES={**settings.STORAGES, "staticfiles": static},
            ALLOWED_HOSTS=["testserver"],
            PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        ):
            yield
    finally:
        teardown_databases(databases, verbosity=0)
