"""Check what each definition depends on, and follow it back to what can change."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from unroll.errors import suggestion
from unroll.live.definitions import Definition, Figure, File, Job, Timing, Tour, Value
from unroll.live.inputs import Input
from unroll.live.inputs.clock import Clock, Simulation
from unroll.live.own import Download
from unroll.live.walking import reached
from unroll.source.python.blame import place_of

STEP = "step"


class Dependencies:
    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        for definition in definitions.values():
            _check(definition, definitions)
        self._definitions = definitions
        self._sources = {STEP: frozenset([STEP])}
        self.order = _in_order(definitions)
        """Each name comes after all that it needs."""
        for name in self.order:
            definition = definitions[name]
            derived = isinstance(definition, Value) and not isinstance(
                definition, File | Job | Timing
            )
            self._sources[name] = self.sources(definition.needs) | (set() if derived else {name})
            for source in self.sources(definition.needs) if isinstance(definition, Job) else ():
                if isinstance(definitions.get(source), Clock):
                    cause = f"every tick of '{source}' would restart this job; use a @simulation"
                    raise place_of(definition).error(cause)

    def sources(self, names: Iterable[str]) -> frozenset[str]:
        """The inputs, jobs, timings and files that these names rest on."""
        return frozenset().union(*(self._sources[name] for name in names))

    def rest_on_reader(self, names: Iterable[str]) -> bool:
        """Whether an input, a job that the reader starts, or their device can change any."""
        return any(
            isinstance(each, Input | Timing) or (isinstance(each, Job) and each.start is not None)
            for each in map(self._definitions.get, self.closure(names))
        )

    def closure(self, names: Iterable[str]) -> set[str]:
        """These names, and all that must be defined for them to work."""
        return reached(names, self._needed_by)

    def _needed_by(self, name: str) -> tuple[str, ...]:
        definition = self._definitions.get(name)
        leaders = definition.reset_by if isinstance(definition, Input) else ()
        return (*definition.all_needs, *(each.name for each in leaders)) if definition else ()


def _check(definition: Definition, definitions: Mapping[str, Definition]) -> None:
    name = definition.name
    if name == STEP:
        raise place_of(definition).error(
            f"'{STEP}' is the reader's place on the page; choose another name"
        )
    for need in definition.all_needs:
        if need != STEP and need not in definitions:
            raise place_of(definition).error(
                f"'{name}' needs unknown name '{need}'{suggestion(need, definitions)}"
            )
    if isinstance(definition, Simulation) and not isinstance(definitions[definition.clock], Clock):
        raise place_of(definition).error(f"'{definition.clock}' is not a Clock")
    linked = definition.controls if isinstance(definition, Figure) else ()
    if isinstance(definition, Input):
        linked = tuple(definition.reset_by)
    if not all(isinstance(each, Input | Job | Tour | Download) and each.name for each in linked):
        raise place_of(definition).error(
            f"'{name}' must refer to inputs or jobs by their variables"
        )


def _in_order(definitions: Mapping[str, Definition]) -> list[str]:
    needs = {name: definition.all_needs for name, definition in definitions.items()}
    try:
        return [name for name in TopologicalSorter(needs).static_order() if name != STEP]
    except CycleError as error:
        cycle = error.args[1][::-1]
        cause = f"dependency cycle: {' -> '.join(cycle)}"
        raise place_of(definitions[cycle[0]]).error(cause) from None
