"""A page that only scrolling can change is worked out whole by the build, and ships no Python."""

from collections.abc import Sequence
from contextlib import suppress

from unroll.errors import BuildError
from unroll.live.definitions import Job, Timing, Tour
from unroll.live.inputs import Input
from unroll.live.session import as_json
from unroll.publish.used_python import asked_for
from unroll.render.planner import Planner
from unroll.render.prerenderer import Prerenderer
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython
from unroll.source.site import Site


def needs_python(site: Site, python: SitePython, planner: Planner) -> bool:
    definitions, dependencies = python.definitions, python.dependencies

    def is_unforeseen(name: str) -> bool:
        definition = definitions.get(name)
        if isinstance(definition, Job):  # One that rests on the step runs afresh at each.
            return definition.start is not None or STEP in dependencies.closure([name])
        return isinstance(definition, Input | Timing)

    reached = dependencies.closure(asked_for(site, python, planner))
    # A tour's widget only scrolls.
    has_widget = any(not isinstance(definitions[name], Tour) for name in planner.widgets)
    return has_widget or any(map(is_unforeseen, reached))


def printed_values(
    python: SitePython, planner: Planner, prerenderer: Prerenderer
) -> dict[str, Sequence[tuple[int, object]]]:
    """For `unroll.get`: by name, each position at which a value changes, and its JSON from there.

    Only what the prose prints by name. Any other value may hold data that is not to be published.
    """
    texts = (cell.expression.strip() for cell in planner.cells if cell.spec["kind"] == "text")
    changes = {name: list[tuple[int, object]]() for name in texts if name in python.definitions}
    following = list(filter(planner.follows_step, changes))
    for position, step in enumerate([None, *planner.steps]):
        prerenderer.go_to(step)
        for name in following if position else changes:
            # It may have no JSON form, or no value away from its own step.
            with suppress(BuildError, TypeError):
                value = as_json(prerenderer.value_of(name))
                if not changes[name] or changes[name][-1][1] != value:
                    changes[name].append((position, value))
    return {name: each for name, each in changes.items() if each}
