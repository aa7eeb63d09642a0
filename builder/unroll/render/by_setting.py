"""On a page with no Python, work out ahead all that the inputs of its baked figures can change."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from unroll.render.planner import PlannedCell, Planner
from unroll.render.prerenderer import Prerenderer
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython

_BUNDLE_LETTERS = 400_000  # Some 70 kB to fetch.


@dataclass
class BySetting:
    settings: Mapping[str, list[Any]]
    cells: dict[int, dict[str, object]] = field(default_factory=dict)
    """Each one's `inputs`, and for each mixture of their settings, its changes by position."""
    drawings: dict[str, int] = field(default_factory=dict)
    """A figure's changes give these numbers."""
    words: set[str] = field(default_factory=set)

    def for_page(self, offer: Callable[[str, bytes], str]) -> dict[str, object]:
        """Drawings are fetched a bundle at a time. Each bundle is listed with its first number."""
        bundles: list[list[str]] = [[]]
        for drawing in self.drawings:
            if sum(map(len, bundles[-1])) > _BUNDLE_LETTERS:
                bundles.append([])
            bundles[-1].append(drawing)
        listed = []
        for bundle in filter(None, bundles):
            data = zlib.compress(json.dumps(bundle).encode())
            listed.append((self.drawings[bundle[0]], offer("drawings.bin", data), len(data)))
        return {"settings": self.settings, "cells": self.cells, "bundles": listed}


def by_setting(planner: Planner, python: SitePython, prerenderer: Prerenderer) -> BySetting:
    used, stops = planner.inputs, planner.stops
    settings = {name: each for name, each in python.baker.settings.items() if name in used}
    at_first = {name: python.graph.get(name) for name in settings}
    result, defaults, prerenderer.shown = BySetting(settings), prerenderer.shown, {}

    def changes_of(cell: PlannedCell) -> list[tuple[int, object]]:
        changes: list[tuple[int, object]] = []
        for position, stop in enumerate([None, *stops] if STEP in cell.sources else [None]):
            prerenderer.go_to(stop)
            shown = prerenderer.show(cell).content
            if cell.spec["kind"] == "figure":
                shown = result.drawings.setdefault(str(shown or ""), len(result.drawings))
            result.words.add(str(shown))
            if not changes or changes[-1][1] != shown:
                changes.append((position, shown))
        return changes

    for cell in planner.cells:
        if inputs := sorted(cell.sources & settings.keys()):
            states = []
            for state in product(*(settings[name] for name in inputs)):
                for name, setting in zip(inputs, state, strict=True):
                    prerenderer.set_input(name, setting)
                states.append(changes_of(cell))
            result.cells[cell.index] = {"inputs": inputs, "states": states}
    for name, default in at_first.items():
        prerenderer.set_input(name, default)
    prerenderer.shown = defaults
    return result
