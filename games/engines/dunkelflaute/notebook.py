"""What houses cost, and the discs that a score earns (D3, D4)."""

FIRST_HOUSES = 2
ALL_HOUSES = 12
CUBES = 6
PRICES = {3: 1, 4: 1, 5: 1, 6: 1, 7: 2, 8: 2, 9: 2, 10: 3, 11: 3, 12: 4}
BUDGETS = {
    range(3): (1, 2, 3),
    range(3, 5): (1, 2, 4),
    range(5, 7): (1, 3, 4),
    range(7, 10): (2, 3, 4),
    range(10, 11): (2, 3, 5),
    range(11, 12): (3, 4, 6),
    range(12, 13): (4, 5, 6),
}


def discs_for(score: int) -> tuple[int, ...]:
    return next(discs for scores, discs in BUDGETS.items() if score in scores)


def houses_after(houses: int, disc: int, capacity: int) -> int:
    """Buying is compulsory, and change is lost (D15)."""
    while houses < min(capacity, ALL_HOUSES) and PRICES[houses + 1] <= disc:
        houses += 1
        disc -= PRICES[houses]
    return houses
