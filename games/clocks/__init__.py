"""Deadlines, and the time that counts towards them."""
