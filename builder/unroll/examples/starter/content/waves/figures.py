"""Each function runs in the build, and again in the browser when the reader moves the slider."""

import numpy as np

from unroll import Example, Mark, Slider, claim, figure, marks, value

X = np.linspace(0, 2 * np.pi, 1200)
SQUARE = np.where(np.pi > X, 1.0, -1.0)
ACROSS = marks.Axis(0, 2 * np.pi, ticks={0: "0", np.pi: "π", 2 * np.pi: "2π"})
UP = marks.Axis(-1.4, 1.4, ticks=[-1, 0, 1])

count = Slider(1, 30, default=5, label="Sine waves")


@value
def sines(count: int) -> np.ndarray:  # A parameter names what the value depends on.
    odd = np.arange(1, 2 * count, 2)[:, None]
    return np.asarray(4 / np.pi * np.sin(odd * X) / odd)


@value
def total(sines: np.ndarray) -> np.ndarray:
    return np.asarray(sines.sum(axis=0))


@value
def miss(total: np.ndarray) -> float:
    return float(abs(total - SQUARE).mean() / 2)


@value
def overshoot(total: np.ndarray) -> float:
    return float((total.max() - 1) / 2)


@figure(alt="{{ count }} sine waves, each faster and lower than the last.", controls=[count])
def ingredients(sines: np.ndarray) -> Mark:
    earlier = marks.line(X[::3], sines[:-1, ::3], tone="muted", width=1, tip=False)
    newest = marks.line(X, sines[-1], tone="accent", width=3, key="newest")
    return marks.panel("The ingredients", marks.plot(earlier, newest, x=ACROSS, y=UP))


@figure(alt="Their sum, which misses a square wave by {{ miss:.1% }}.", controls=[count])
def square(total: np.ndarray) -> Mark:
    return marks.panel(
        "Their sum, and the square that it aims for",
        marks.plot(
            marks.area(X, total, base=SQUARE, tone="accent", key="miss", tip=False),
            marks.line(X, SQUARE, tone="muted", dashed=True, label="Square"),
            marks.line(X, total, tone="accent", width=3, label="Sum"),
            x=ACROSS,
            y=UP,
        ),
    )


# `unroll check` tries these inputs as well as the default, and tests the claim with each.
one_wave = Example(count=1)
many_waves = Example(count=30)


@claim
def the_ears_never_go_away(overshoot: float) -> bool:
    return overshoot > 0.08
