"""Tells open pages, over WebSockets, that there is something new."""
