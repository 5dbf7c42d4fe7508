"""The API's operations. Each docstring is published in the schema."""
