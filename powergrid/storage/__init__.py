"""The database's locks and snapshots, and backups."""
