"""Power Grid's JSON."""
