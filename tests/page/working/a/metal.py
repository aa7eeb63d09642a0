DENSITY = 7.85  # Of steel.


def weigh(volume: float) -> float:
    return volume * DENSITY
