"""A league that runs by itself: which step comes when, taking it, and telling people."""
