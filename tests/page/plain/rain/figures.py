import numpy as np

from unroll import File, Slider, Tour, claim, figure, job, marks, value

STEPS = ["winter", "spring", "summer"]

gauge = File("rain/gauge.csv")
unused = Slider(1, 9, default=3, label="Unused")
season = Tour(STEPS, label="Season")


@value
def rows(gauge):
    return gauge.decode().split()


@value
def rain(rows):
    return np.array(rows[1:], dtype=float)


@job(steps=6)
def total(rain):
    yield 0.0
    yield from np.cumsum(rain)


@value
def months(season):
    return 2 * season + 2


@figure(alt="Rain in the first {{ months }} months.", controls=[season])
def so_far(rain, months, total):
    return marks.text(f"{rain[:months].sum():.0f} of {total:.0f} mm")


@figure(alt="The season's name.")
def named(step):
    return marks.text(
        {"late": "Late → wet", "later": "Later → wetter"}[step.name] + "!" * step.beat
    )


@figure(alt="How many steps have been read.")
def count(step):
    return marks.text(f"Read {len(step.passed)}")


@claim
def is_wet(total, unused):
    return total > 100 * unused
