"""Keep the page on the last code and the last file that worked, and say why the newest does not.

An error is put down to one of the reader's own inputs if it goes away without that input.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from unroll.live.graph import Graph
from unroll.live.inputs.clock import Simulation
from unroll.live.own.base import Fault, OwnInput, first_cause
from unroll.live.own.document import Document
from unroll.live.walking import reached

Made = TypeVar("Made")


@dataclass
class _Versions:
    """None stands for the default, whose bytes may be yet to come."""

    input: OwnInput
    newest: Any = None
    earlier: Any = None
    in_use: Any = None
    fault: Fault | None = None
    ran_out: bool = False
    """Of memory, which only a new worker gives back."""
    failed: tuple[Callable[[], object], set[str]] | None = None
    """The work that the newest failed at, and all that it rests on."""
    failed_at: dict[str, float] = field(default_factory=dict)
    """The time then, on the clock of each simulation that the work took it through."""


class Fallbacks:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._all: dict[str, _Versions] = {}
        self._switched: set[str] = set()
        self._tried: set[str] = set()
        """Even one that is put back at once has restarted the jobs that rest on it."""
        self.brought: dict[str, bytes] = {}
        """The bytes that came with this request, by the id that an input's value names."""
        self.fallen = 0
        """How often one has been given up, which leaves what was worked out before it unsound."""

    def take(self, input: OwnInput, raw: object) -> None:
        own = self._all.setdefault(input.name, _Versions(input))
        own.fault, own.failed, own.earlier = None, None, own.in_use
        if isinstance(raw, dict) and str(raw.get("id")) in self.brought:
            raw = {**raw, "data": self.brought.pop(raw["id"])}
        try:
            value = input.accept(raw)
        except (ValueError, MemoryError) as error:
            own.newest = None
            self._blame(own, error, None)
            return
        own.newest = None if value is input.default else value
        if own.newest is None:
            own.earlier = None  # A file that the reader removes is gone.
        self._use(own, own.newest)

    def default_arrived(self, input: OwnInput) -> None:
        own = self._all.setdefault(input.name, _Versions(input))
        if own.in_use is None:
            self._use(own, None)

    def reconsider(self, changed: Iterable[str]) -> None:
        """What failed may work now that other inputs are different."""
        for name, own in self._all.items():
            if not own.failed:
                continue
            work, names = own.failed
            # A simulation would only go through the same steps again, from 0 and at every frame.
            onward = {clock for clock, at in own.failed_at.items() if self._graph.get(clock) >= at}
            if names.isdisjoint({*changed} - {name, "step"} - onward):
                continue
            before = own.in_use
            self._use(own, own.newest)
            self._tried.add(name)
            if error := _error_of(work):
                self._blame(own, error, own.newest)
                self._note_failure(own, work, names)
                self._use(own, before)
            else:
                own.fault = own.failed = None
                self._switched.add(name)

    def attempt(self, needs: Iterable[str], work: Callable[[], Made]) -> Made:
        try:
            return work()
        except Exception as error:
            if not self._fall_back(self._closure(needs), error, work, may_repeat=True):
                raise
        return work()

    def advance(self, job: str) -> None:
        """A job that falls back starts again."""

        def begin() -> None:
            self._graph.restart(job)
            self._graph.advance(job)

        try:
            self._graph.advance(job)
        except Exception as error:
            if not self._fall_back(self._closure([job]), error, begin, may_repeat=False):
                raise

    def report(self) -> dict[str, object]:
        switched, self._switched = self._switched, set()
        tried, self._tried = self._tried, set()
        return {
            name: {
                "fault": own.fault,
                "switched": name in switched,
                "tried": name in tried,
                "using": own.in_use.name if isinstance(own.in_use, Document) else None,
                "ranOut": own.ran_out,
                "printed": own.input.printed(own.newest) if own.newest else "",
            }
            for name, own in self._all.items()
        }

    def _fall_back(
        self, names: set[str], error: Exception, work: Callable[[], object], *, may_repeat: bool
    ) -> bool:
        suspects = [own for name, own in self._all.items() if name in names and own.in_use]
        # Code that the error passed through comes first. Then each alone, and then all together.
        suspects.sort(key=lambda own: not own.input.fault(error, own.in_use).get("line"))
        plans = [[(own, value)] for own in suspects for value in _fallbacks_of(own)]
        plans += [[(own, None) for own in suspects]] if len(suspects) > 1 else []
        for plan in plans:
            before = [(own, own.in_use) for own, _ in plan]
            for own, value in plan:
                self._use(own, value)
            if not _error_of(work):
                for own, value in before:
                    if value is own.newest:
                        self._blame(own, error, value)
                        own.failed = None
                        if may_repeat:
                            self._note_failure(own, work, names)
                    self._switched.add(own.input.name)
                self.fallen += 1
                return True
            for own, value in before:
                self._use(own, value)
        return False

    def _note_failure(self, own: _Versions, work: Callable[[], object], names: set[str]) -> None:
        own.failed = (work, names)
        own.failed_at = {
            each.clock: self._graph.get(each.clock)
            for each in map(self._graph.definitions.get, names)
            if isinstance(each, Simulation) and own.input.name in self._closure(each.parameters)
        }

    def _blame(self, own: _Versions, error: BaseException, value: object) -> None:
        error = first_cause(error)
        own.fault, own.ran_out = own.input.fault(error, value), isinstance(error, MemoryError)

    def _use(self, own: _Versions, value: object) -> None:
        own.in_use = value
        self._graph.set(own.input.name, own.input.default if value is None else value)

    def _closure(self, needs: Iterable[str]) -> set[str]:
        def parameters(name: str) -> tuple[str, ...]:
            definition = self._graph.definitions.get(name)
            return definition.all_needs if definition else ()

        return reached(needs, parameters)


def _fallbacks_of(own: _Versions) -> list[object]:
    return [own.earlier, None] if own.earlier and own.earlier is not own.in_use else [None]


def _error_of(work: Callable[[], object]) -> Exception | None:
    try:
        work()
    except Exception as error:
        return error
    return None
