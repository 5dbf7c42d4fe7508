"""Your round: one secret sum of plant, fuel, cities and power."""
