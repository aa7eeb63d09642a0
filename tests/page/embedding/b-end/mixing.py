"""MIXING-ONLY code."""

import numpy as np

from unroll import Choice, Pad, Select, Slider, Toggle, figure, marks

moon = Slider(0, 10, default=6, label="Pull of the moon")
sun = Slider(0, 10, default=3, label="Pull of the sun")
days = Choice([7, 14, 28], default=14, label="Days")
port = Select([f"Harbour {n}" for n in range(40)], label="Harbour", default="Harbour 3")
mean = Toggle(label="Show the mean")
doodle = Pad(label="Draw a wave", default=[[[0.1, 0.5], [0.4, 0.2], [0.9, 0.7]]])


@figure(alt="Spring and neap tides.", controls=[days])
def mixer(moon, sun, days, port, mean):
    t = np.linspace(0, days, 200)
    level = moon * np.sin(2 * t) + sun * np.sin(2.4 * t)
    return marks.panel(port, marks.plot(marks.line(t, level * (not mean))))


@figure(alt="Your wave.")
def sketch(doodle):
    return marks.heatmap(np.eye(12) * len(doodle))
