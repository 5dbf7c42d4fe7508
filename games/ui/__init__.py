"""How each game is worded, drawn and entered. Sees views, never states or models."""
