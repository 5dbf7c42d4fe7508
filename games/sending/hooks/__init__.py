"""Notices as webhooks: what they say, in which format, and what becomes of the answer."""
