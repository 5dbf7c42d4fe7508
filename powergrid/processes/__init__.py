"""Preparing and running the site's processes."""
