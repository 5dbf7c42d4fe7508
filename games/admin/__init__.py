"""The staff's pages. Importing a module registers its models."""

from games.admin import game, outbox, talk, users

__all__ = ["game", "outbox", "talk", "users"]
