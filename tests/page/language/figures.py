"""Every widget. Its own words are Ukrainian, so that any English is the page's."""

from datetime import date, timedelta

import numpy as np

from unroll import (
    Button,
    Choice,
    Clock,
    Code,
    Drag,
    Number,
    Pad,
    Pick,
    Player,
    Point,
    Range,
    Select,
    Slider,
    Text,
    Toggle,
    Tour,
    Upload,
    download,
    figure,
    formatted,
    job,
    marks,
    timing,
    value,
)

share = Slider(-1, 1, default=0.25, step=0.005, label='Частка "чиста"', format=".1%")
price = Number(0, 1e7, default=30500.5, label="Ціна", unit=" ₴")
span = Range(0, 1, default=(0.25, 0.5), step=0.25, label="Межі")
rate = Choice([0.5, 1.5], default=0.5, label="Темп")
guess = Choice(["так", "ні"], label="Здогад")
town = Select(["Київ", "Львів"], default="Київ", label="Місто")
motto = Text(label="Гасло", default="Привіт")
switch = Toggle(label="Вимикач")
again = Button(label="Ще")
frame = Player(3, label="Кадр")
clock = Clock(5, label="Час")
sketch = Pad(samples={"риска": [[[0.1, 0.1], [0.9, 0.9]]]})
table = Upload(label="Таблиця", megabytes=1.5)
rule = Code("def f(x):\n    return x", label="Правило", samples={"нуль": "def f(x):\n    return 0"})
spot = Point(x=(0, 1), y=(0, 1), default=(0.5, 0.25), label="Точка")
cell, shift = Pick(4), Drag(limit=1)
tour = Tour(["first", "second"], label="Огляд")


@value
def day(frame):
    return date(2024, 3, 1) + timedelta(frame)


@value
def costs(price, share):
    return price * np.array([1, 1 + share])


@value
def rows(table):
    return len(table.table().numbers("число")) if table else 0


@job(steps=2, start="Почати")
def counting():
    yield from range(3)


@timing
def seconds():
    return lambda: None


@download("ціни.txt")
def saved(costs):
    return str(costs)


@figure(alt="Ціни", controls=[share, price, span, rate, town, motto, switch, again, frame])
def chart(costs, day):
    return marks.plot(
        marks.dots([day, day + timedelta(90)], costs, tip=[formatted(day, "%B"), "потім"]),
        x="День",
        y="Ціна",
    )


@figure(alt="Решта", controls=[clock, counting, tour, saved])
def rest(spot, cell, shift):
    return marks.row(
        marks.plot(marks.handle(*spot, drag="spot"), x=marks.Axis(0, 1), y=marks.Axis(0, 1)),
        marks.heatmap(np.eye(2), pick="cell"),
        marks.heatmap(np.eye(2), drag="shift"),
    )
