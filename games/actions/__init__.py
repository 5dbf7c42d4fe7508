"""The write side: everything that changes a game, each under the game's lock."""
