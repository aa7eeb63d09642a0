import numpy as np

from unroll import Slider, Toggle, figure, marks

turn = Slider(0, 360, default=0, label="Turn")
mirrored = Toggle(label="Mirrored")

# A sunflower's seeds, which motion.js places in the same way.
SEEDS = np.arange(10_000)
RADII, ANGLES = np.sqrt(SEEDS / len(SEEDS)), SEEDS * 2.399963
KEYS = [f"dot {seed}" for seed in range(1000)]


@figure(alt="A scatter.", controls=[turn])
def scatter(turn: int) -> marks.Mark:
    angles = ANGLES + np.radians(turn)
    return marks.plot(marks.dots(RADII * np.cos(angles), RADII * np.sin(angles)), aspect=1.5)


@figure(alt="A swarm.", controls=[mirrored])
def swarm(mirrored: bool) -> marks.Mark:
    radii, angles = RADII[::10], ANGLES[:1000] + np.pi * mirrored
    return marks.plot(marks.dots(radii * np.cos(angles), radii * np.sin(angles), key=KEYS))


@figure(alt="The swarm, by radius.")
def sorted_swarm() -> marks.Mark:
    return marks.plot(marks.dots(RADII[::10], SEEDS[:1000] % 40, key=KEYS), aspect=2)
