"""The API under /api/v1/. Its JSON is public and its Python names are not: see docs/api.md."""
