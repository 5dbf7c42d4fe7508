"""The staff's pages. Importing a module registers its models."""

from games.admin import game, hooks, outbox, talk, users

__all__ = ["game", "hooks", "outbox", "talk", "users"]
