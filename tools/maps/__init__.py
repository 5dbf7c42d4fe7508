"""Compute the layout and the outlines of each map. See docs/maps.md.

1. `projection` puts the cities in the frame, and gives crowded bands more room.
2. `relax` pushes them apart, while weak springs hold them to their true places and bearings.
3. `labels` finds a spot for each name and cost.
4. `arrange` repeats the last two with more room for cramped cities, and keeps the best round.
5. `warp` carries the outlines the way that the cities went.
6. `ground` divides the home country into regions.
7. `local` labels the map again in each language.
"""
