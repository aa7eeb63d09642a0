import numpy as np

from unroll import Pick, Slider, figure, marks

YEARS = [2000, 2001, 2002, 2003, 2004]
ACROSS = marks.Axis(2000, 2004, label="Year", format="d")
UP = marks.Axis(0, 100, label="Price")
TEN = marks.Axis(0, 10)

gain = Slider(1, 2, default=1, label="Gain")
town = Pick(3)
corner = Pick(4, default=0)


@figure(alt="Two prices.", controls=[gain])
def prices(gain):
    low = marks.line(YEARS, gain * np.array([10, 20, 15, 30, 25]), label="Tea")
    high = marks.line(YEARS, [70, 80, 90, 85, 100], label="<i>Coffee</i>")
    return marks.plot(low, high, x=ACROSS, y=UP)


@figure(alt="Three towns.")
def towns(town):
    names = ["Oslo", "Bergen", "Bodø"]
    dots = marks.dots([8, 2, 5], [2, 5, 8], tip=names, pick="town", picked=town)
    chart = marks.plot(dots, x=TEN, y=TEN)
    # The chart is made anew when a town is picked.
    return chart if town is None else marks.panel(names[town], chart)


@figure(alt="Four corners.")
def corners(corner):
    x, y = [1, 9, 1, 9], [9, 9, 1, 1]
    targets = marks.targets(x, y, text=["NW", "NE", "SW", "SE"], pick="corner", picked=corner)
    return marks.plot(marks.dots(x, y, tip=False), targets, x=TEN, y=TEN)


@figure(alt="Three bars.")
def rows(gain):
    return marks.bars([3, gain, 2], labels=["a", "b", "c"], tip=["First", "Second", "Third"])


@figure(alt="A histogram.")
def spread():
    return marks.histogram([1, 1, 1, 3, 5, 5], bins=[0, 2, 4, 6])


@figure(alt="A lattice of dots.")
def lattice():
    y, x = np.divmod(np.arange(10_000), 100)
    axis = marks.Axis(-1, 100)
    return marks.plot(marks.dots(x, y, tip=True), x=axis, y=axis)
