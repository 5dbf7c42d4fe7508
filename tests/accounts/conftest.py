import pytest


@pytest.fixture
def with_smtp(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
