"""A game's chat and its reports."""
