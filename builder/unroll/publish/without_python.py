"""A page that the build can work out whole ships no Python.

That is one which only scrolling can change, or the inputs of its baked figures.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from unroll.errors import BuildError
from unroll.live.definitions import Figure, Job, Timing, Tour
from unroll.live.inputs import Input
from unroll.live.session import as_json
from unroll.publish.used_python import asked_for
from unroll.render.planner import PlannedCell, Planner
from unroll.render.prerenderer import Prerenderer
from unroll.source.baking.orders import MOST_STATES
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython
from unroll.source.site import Site


def needs_python(site: Site, python: SitePython, planner: Planner) -> bool:
    definitions, dependencies = python.definitions, python.dependencies
    settings = python.baker.settings

    def is_unforeseen(name: str) -> bool:
        definition = definitions.get(name)
        if isinstance(definition, Job):  # One that rests on the step runs afresh at each.
            rests_on = dependencies.closure([name])
            return definition.start is not None or not rests_on.isdisjoint([STEP, *settings])
        return isinstance(definition, Input | Timing) and name not in settings

    reached = dependencies.closure([*asked_for(site, python, planner.cells), *planner.widgets])
    # A tour's widget only scrolls.
    widgets = (definitions[name] for name in planner.widgets - settings.keys())
    return (
        not all(isinstance(widget, Tour) for widget in widgets)
        or any(map(is_unforeseen, reached))
        or not all(_can_be_listed(cell, python, settings) for cell in planner.cells)
    )


def _can_be_listed(cell: PlannedCell, python: SitePython, settings: Mapping[str, Any]) -> bool:
    """A live figure that follows an input stays live, and so does what has too many states."""
    figure = python.definitions[cell.expression] if cell.spec["kind"] == "figure" else None
    is_live = isinstance(figure, Figure) and not figure.baked
    if is_live and not python.dependencies.sources([cell.expression]).isdisjoint(settings):
        return False
    return math.prod(len(settings[name]) for name in cell.sources & settings.keys()) <= MOST_STATES


def printed_values(
    python: SitePython, planner: Planner, prerenderer: Prerenderer
) -> dict[str, Sequence[tuple[int, object]]]:
    """For `unroll.get`: by name, each position at which a value changes, and its JSON from there.

    Only what the prose prints by name. Any other value may hold data that is not to be published.
    """
    texts = (cell.expression.strip() for cell in planner.cells if cell.spec["kind"] == "text")
    named = (name for name in texts if name in python.definitions)
    fixed = (name for name in named if not python.dependencies.rest_on_reader([name]))
    changes = {name: list[tuple[int, object]]() for name in fixed}
    following = list(filter(planner.follows_step, changes))
    for position, step in enumerate([None, *planner.stops]):
        prerenderer.go_to(step)
        for name in following if position else changes:
            # It may have no JSON form, or no value away from its own step.
            with suppress(BuildError, TypeError):
                value = as_json(prerenderer.value_of(name))
                if not changes[name] or changes[name][-1][1] != value:
                    changes[name].append((position, value))
    return {name: each for name, each in changes.items() if each}
