"""Empties the outbox: words each notice, and sends it by mail or Web Push."""
