"""Read a chart back as a reader would: by its ticks."""

import re
from xml.etree import ElementTree

import numpy as np

NAMED = {"million": 1e6, "billion": 1e9, "trillion": 1e12}
LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def value_of(label):
    digits, _, name = label.replace(",", "").partition(" ")
    if match := re.fullmatch("(−?)(?:(.*)×)?10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", digits):
        digits = f"{match[1]}{match[2] or 1}e{match[3]}"
    return float(digits.translate(LOWERED)) * NAMED.get(name, 1)


def share(element, name):
    return float(re.search(rf"(?:^|;){name}:(-?[\d.]+)%", element.get("style"))[1]) / 100


class Chart:
    def __init__(self, mark):
        self.root = ElementTree.fromstring(re.sub("(<img[^>]*)>", r"\1/>", mark.html))
        pictures = self.all("m-picture")
        self.height = pictures and float(pictures[0].get("style").partition("/")[2])

    def all(self, name):
        return [each for each in self.root.iter() if name in each.get("class", "").split()]

    def texts(self, name):
        return ["".join(each.itertext()) for each in self.all(name)]

    def ticks(self, axis):
        """Each label's place, from the left or from the top."""
        ticks = self.all(f"m-{axis}-tick")
        if axis == "x":
            ticks += [tick for row in self.all("m-names") for tick in row]
        side = "left" if axis == "x" else "top"
        return {"".join(tick.itertext()): share(tick, side) for tick in ticks}

    def reading(self, axis, places, log=False):
        """The values at these places, from the first tick and the last."""
        (first, start), *_, (last, end) = self.ticks(axis).items()
        low, high = (np.log(value_of(n)) if log else value_of(n) for n in (first, last))
        values = low + (np.asarray(places) - start) / (end - start) * (high - low)
        return np.exp(values) if log else values

    def paths(self):
        return [path for path in self.root.iter("path") if path.get("d")]

    def outlines(self):
        """The points of each unbroken stretch, as fractions of the picture."""
        runs = [run for path in self.paths() for run in path.get("d").split("M")[1:]]
        points = (re.findall(r"(?:^|L)(-?[\d.]+) (-?[\d.]+)", run) for run in runs)
        return [np.array(each, float) / (1000, self.height) for each in points]

    def boxes(self):
        """Left, top, right and bottom."""
        return np.array([[*run.min(0), *run.max(0)] for run in self.outlines()])

    def tables(self):
        return [[row.split("\t") for row in text.split("\n")] for text in self.texts("m-data")]
