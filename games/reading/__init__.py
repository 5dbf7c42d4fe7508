"""The read side: a game as one person may see it."""
