"""What the first release stored or sent about notices keeps its meaning."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_kind_that_was_turned_off_stays_off_in_both_channels():
    released = ("accounts", "0002_language")
    executor = MigrationExecutor(connection)
    executor.migrate([released])
    try:
        users = executor.loader.project_state(released).apps.get_model("accounts", "User").objects
        users.create(username="ann", folded_name="ann", muted=["result", "turn"])
        users.create(username="bob", folded_name="bob")
    finally:
        call_command("migrate", verbosity=0)
    assert list(User.objects.order_by("username").values_list("muted", "muted_pushes")) == [
        (["result", "turn"], ["result", "turn"]),
        ([], []),
    ]


def test_an_unsubscribe_link_in_old_mail_works(db, client, settings):
    settings.SECRET_KEY = "a released secret"
    user = User.objects.create(pk=7001, username="ann")
    client.post("/unsubscribe/WzcwMDEsWyJzdGFydCIsInR1cm4iXV0:8MUl2EOKrSf_lPD8aBsMOkNvufqsoVFRgFC2fciSa5s/")
    user.refresh_from_db()
    assert user.muted == ["start", "turn"]
