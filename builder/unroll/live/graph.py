"""Lazy, cached evaluation: a change recomputes only what depends on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from unroll.live.definitions import Definition, Job, Timing, Value
from unroll.live.inputs import Input

_COMPARABLE = (bool, int, float, str, bytes, type(None))


@dataclass
class _Result:
    value: Any
    changed: int
    """The revision in which the value last became different."""
    checked: int
    """The latest revision in which it is known to hold."""


@dataclass
class _Failure:
    """Stands for the value of a job that raised, whose last state is not its result."""

    error: Exception


@dataclass
class Run:
    """A job under way."""

    states: Iterator[object]
    steps_taken: int = 0
    done: bool = False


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
        value = self._refresh(name).value
        if isinstance(value, _Failure):
            raise RuntimeError(f"the job '{name}' raised") from value.error
        return value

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
        self._results.pop(name, None)

    def redefine(self, definitions: Mapping[str, Definition]) -> None:
        """Results are kept for the definitions that are still the very same objects."""
        for name in {*self.definitions, *definitions}:
            old, new = self.definitions.get(name), definitions.get(name)
            # Nothing records whether a job's live parameters have changed.
            if old is not new or (isinstance(new, Job) and new.live):
                self.restart(name)
        self.definitions = definitions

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
        arguments = {need: self.get(need) for need in needs}
        value = self._compute(definition, arguments)
        # Handing on the very same object is no change. A job's, though, may have been altered.
        if result and value is result.value and not isinstance(definition, Job):
            result.checked = self._revision
            return result
        return self._store(name, value)

    def _compute(self, definition: Value, arguments: dict[str, Any]) -> object:
        if isinstance(definition, Timing):
            return definition.measure(**arguments) if self._on_device else None
        if isinstance(definition, Job):
            live = {name: partial(self.get, name) for name in definition.live}
            run = self._runs[definition.name] = Run(definition.function(**arguments, **live))
            return next(run.states)
        value = definition.function(**arguments)
        if isinstance(value, np.ndarray):
            # Many functions share a cached array, so none of them may write to it.
            value = value.view()
            value.flags.writeable = False
        return value

    def _store(self, name: str, value: object) -> _Result:
        old = self._results.get(name)
        comparable = old and type(value) in _COMPARABLE and type(value) is type(old.value)
        changed = old.changed if old and comparable and value == old.value else self._revision
        result = self._results[name] = _Result(value, changed, self._revision)
        return result
