"""Empties the outbox: words each notice, and sends it by mail, Web Push or webhook."""
