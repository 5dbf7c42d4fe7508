"""The whole database as one file, which SQLite and PostgreSQL, and every later release, can read."""
