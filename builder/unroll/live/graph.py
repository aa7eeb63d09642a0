"""Lazy, cached evaluation: a change recomputes only what depends on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from unroll.live.definitions import Definition, Job, Timing, Value
from unroll.live.inputs import Input
from unroll.live.inputs.clock import Simulation
from unroll.live.snapshot import Snapshot, can_change, private_copy

Made = TypeVar("Made")

_COMPARABLE = (bool, int, float, str, bytes, type(None))


@dataclass
class _Result:
    value: Any
    changed: int
    """The revision in which the value last became different."""
    checked: int
    """The latest revision in which it is known to hold."""
    snapshot: Snapshot | None = None
    """None for what cannot change, and for a job's state that nothing has read yet."""

    def lend(self, name: str) -> Any:
        if isinstance(self.value, _Failure):
            raise RuntimeError(f"the job '{name}' raised") from self.value.error
        if not self.snapshot and can_change(self.value):
            self.snapshot = Snapshot(self.value)
        return self.snapshot.lend() if self.snapshot else self.value

    def is_still(self, value: object) -> bool:
        if not self.snapshot:
            return value is self.value
        return self.snapshot.is_known_to_be(value)

    def unlock(self) -> bool:
        return bool(self.snapshot and self.snapshot.unlock())


@dataclass
class _Failure:
    """Stands for the value of a job that raised, whose last state is not its result."""

    error: Exception


@dataclass
class Run:
    """A job or a simulation under way."""

    states: Iterator[object]
    steps_taken: int = 0
    done: bool = False

    def start(self) -> object:
        for state in self.states:
            return state
        raise ValueError("the generator ended without a yield; yield the starting state first")


class Graph:
    def __init__(self, definitions: Mapping[str, Definition], *, on_device: bool) -> None:
        self.definitions = definitions
        self._on_device = on_device
        self._revision = 0
        self._results: dict[str, _Result] = {}
        self._runs: dict[str, Run] = {}

    def set(self, name: str, value: object) -> None:
        self._revision += 1
        self._store(name, value)

    def get(self, name: str) -> Any:
        return self._refresh(name).lend(name)

    def last_change(self, name: str) -> int:
        """A number that stays the same for as long as the value does."""
        return self._refresh(name).changed

    def use(self, names: Iterable[str], function: Callable[..., Made]) -> Made:
        """Call a function with these values, by name, and undo whatever it does to them."""
        results = {name: self._refresh(name) for name in names}
        arguments = {name: result.lend(name) for name, result in results.items()}
        snapshots = [result.snapshot for result in results.values() if result.snapshot]
        altered = snapshots
        try:
            made = function(**arguments)
            altered = [snapshot for snapshot in snapshots if not snapshot.is_intact()]
            # What it made may be the very list that is about to be put back.
            return private_copy(made) if altered else made
        finally:
            for snapshot in altered:
                snapshot.restore()

    def run(self, name: str) -> Run:
        self._refresh(name)
        return self._runs[name]

    def advance(self, name: str) -> None:
        """Take one step of a job."""
        job, run = self.definitions[name], self.run(name)
        assert isinstance(job, Job)
        if run.done:
            return
        run.done = True  # Stays so if the generator ends or raises.
        self._results[name].unlock()
        try:
            state = next(run.states)
        except StopIteration:
            return
        except Exception as error:
            self.set(name, _Failure(error))
            raise
        self.set(name, state)
        run.steps_taken += 1
        run.done = run.steps_taken == job.steps

    def restart(self, name: str) -> None:
        self._revision += 1
        if result := self._results.pop(name, None):
            result.unlock()

    def _refresh(self, name: str) -> _Result:
        result = self._results.get(name)
        if result and result.checked == self._revision:
            return result
        definition = self.definitions.get(name)
        if isinstance(definition, Input) and not result:
            return self._store(name, definition.default)
        if not isinstance(definition, Value):
            self._results[name].checked = self._revision
            return self._results[name]
        needs = {need: self._refresh(need) for need in definition.needs}
        if result and all(need.changed <= result.checked for need in needs.values()):
            result.checked = self._revision
            return result
        may_be_rewritten = result and result.unlock()
        if isinstance(definition, Job):
            return self._store(name, self._start(definition))
        if isinstance(definition, Simulation):
            since = result.checked if result else -1
            if any(needs[each].changed > since for each in definition.parameters):
                self._runs.pop(name, None)
            return self._simulate(name, definition)
        value = self._compute(definition)
        # Handing on the very same object, as it was, is no change.
        if result and not may_be_rewritten and result.is_still(value):
            result.checked = self._revision
            return result
        # Taken at once, before another function can alter it.
        snapshot = Snapshot(value) if can_change(value) else None
        return self._store(name, value, snapshot)

    def _compute(self, definition: Value) -> object:
        if not isinstance(definition, Timing):
            return self.use(definition.needs, definition.function)
        return self.use(definition.needs, definition.measure) if self._on_device else None

    def _start(self, job: Job) -> object:
        """A job keeps its arguments from step to step, so it gets copies of its own."""
        arguments = private_copy({name: self.get(name) for name in job.needs})
        live = {name: partial(self.get, name) for name in job.live}
        run = self._runs[job.name] = Run(job.function(**arguments, **live))
        return run.start()

    def _simulate(self, name: str, simulation: Simulation) -> _Result:
        """It carries on from where it was, unless the clock has gone back."""
        due = simulation.steps_by(self.get(simulation.clock))
        run = self._runs.pop(name, None)  # One that raises is not kept.
        if run and run.steps_taken <= due:
            state = self._results[name].value
        else:
            arguments = private_copy({each: self.get(each) for each in simulation.parameters})
            run = Run(simulation.function(**arguments))
            state = run.start()
        for later in islice(run.states, due - run.steps_taken):
            state, run.steps_taken = later, run.steps_taken + 1
        self._runs[name] = run
        return self._store(name, state)

    def _store(self, name: str, value: object, snapshot: Snapshot | None = None) -> _Result:
        old = self._results.get(name)
        comparable = old and type(value) in _COMPARABLE and type(value) is type(old.value)
        changed = old.changed if old and comparable and value == old.value else self._revision
        result = self._results[name] = _Result(value, changed, self._revision, snapshot)
        return result
