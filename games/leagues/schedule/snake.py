"""Seeds dealt across tables."""


def snake(players: int, largest: int) -> list[list[int]]:
    """As few tables as seat everyone. The seeds, from 0, are dealt left to right and then back."""
    tables: list[list[int]] = [[] for _ in range(-(-players // largest))]
    for seed in range(players):
        lap, at = divmod(seed, len(tables))
        tables[-1 - at if lap % 2 else at].append(seed)
    return tables
