"""Compute the layout and the outlines of each map. See docs/maps.md."""
