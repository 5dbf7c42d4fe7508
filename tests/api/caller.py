"""A program that uses the API."""

from django.test import Client

from accounts import tokens


class Caller:
    def __init__(self, user=None, *, can_play=True, secret=None):
        self.secret = secret or (user and tokens.create(user, "Test", can_play=can_play))
        headers = {"Authorization": f"Bearer {self.secret}"} if self.secret else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body=None, **fields):
        return self.client.post(f"/api/v1/{path}", fields if body is None else body, "application/json")

    def game(self, game):
        return self.get(f"games/{game.code}").json()

    def move(self, game, move, decision=None):
        decision = self.game(game)["decision"] if decision is None else decision
        return self.post(f"games/{game.code}/moves", decision=decision, move=move)


def error(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]
