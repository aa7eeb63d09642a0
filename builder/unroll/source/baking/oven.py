"""The process in which baked code runs. It reads `job` in the folder that it is given.

For each order it writes a file of that number, or else `fault`. Nothing that it imports or sets up
can reach the build's live code, which must see only what the browser will.
"""

import ast
import builtins
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from functools import cache, partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from itertools import product
from pathlib import Path
from types import CodeType
from typing import Any

from unroll.live.baking.results import unpacked
from unroll.live.cells import Cells, as_mark
from unroll.live.definitions import Definition, Value, drawn_by
from unroll.live.graph import Graph
from unroll.live.language import Language, speak
from unroll.live.modules import PACKAGE, load
from unroll.live.plan import Plan
from unroll.source.baking.loading import substituted
from unroll.source.baking.packing import Unshippable, packed
from unroll.source.baking.reads import HOOK, Reads, Watched, is_installed
from unroll.source.baking.statements import statements_of
from unroll.source.location import without_embedded_locations, without_location


class _Definitions(Mapping[str, Definition]):
    """Baked functions get one another's real results. A live one gets what the browser would."""

    def __init__(self, job: dict[str, Any], reads: Reads) -> None:
        self._job, self._reads, self._folder = job, reads, Path(job["folder"])
        self._found = cache(self._find)

    def _find(self, name: str) -> Definition:
        function = self._in_its_folder(name, lambda: vars(load(self._job["homes"][name]))[name])
        value = Value(function.function if isinstance(function, Value) else function)
        value.function = partial(self._call, name, value.function)
        return value

    def _call(self, name: str, function: Callable[..., object], /, **arguments: object) -> object:
        recipes = self._job["recipes"]
        for need in () if name in recipes else arguments.keys() & recipes:
            arguments[need] = unpacked(packed(arguments[need], need))
        return self._in_its_folder(name, partial(function, **arguments))

    def _in_its_folder(self, name: str, work: Callable[[], Any]) -> Any:
        """As in a notebook, a relative path starts beside the code."""
        self._reads.go_to((self._folder / self._job["homes"][name]).parent)
        return work()

    def __getitem__(self, name: str) -> Definition:
        return self._found(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self._job["homes"] else default

    def __iter__(self) -> Iterator[str]:
        yield from self._job["homes"]

    def __len__(self) -> int:
        return len(self._job["homes"])


class _Oven:
    def __init__(self, job: dict[str, Any]) -> None:
        self._job, self._folder = job, Path(job["folder"])
        self.reads = Reads(self._folder)
        self.state = ""
        """The inputs for which a figure is being drawn, in words."""
        self._graph = Graph(_Definitions(job, self.reads), on_device=False)
        self._cells = Cells(Plan(homes={}, steps=job["stops"], cells=[]), self._graph)
        setattr(builtins, HOOK, self.reads.given)
        for name, path in job["files"].items():
            self._graph.set(name, without_location(Path(path).read_bytes()))

    def code_for(self, path: str) -> CodeType | None:
        if is_installed(path, self._folder):
            return None
        if file := self._file(path):
            statements = statements_of(file, self._job["sources"][file])
            body = [deepcopy(statements[number].node) for number in self._job["statements"][file]]
            tree = ast.Module(body, [])
        else:  # Code of the author's that lies outside the site, or has a computed name.
            self.reads.note(f"file {path}", for_all=True)
            tree = ast.parse(Path(path).read_bytes(), path)
        return compile(Watched().visit(tree), path, "exec", dont_inherit=True)

    def _file(self, path: str) -> str | None:
        file = Path(os.path.relpath(path, self._folder)).as_posix() if self.is_own(path) else None
        return file if file in self._job["statements"] else None

    def is_own(self, path: str) -> bool:
        return Path(path).is_relative_to(self._folder) and not is_installed(path, self._folder)

    def import_package(self) -> None:
        spec = ModuleSpec(PACKAGE, None, is_package=True)
        spec.submodule_search_locations = [str(self._folder)]
        sys.modules[PACKAGE] = package = module_from_spec(spec)
        if (start := self._folder / "__init__.py").is_file():
            package.__file__ = str(start)
            exec(self.code_for(str(start)) or "", vars(package))

    def bake(self, name: str, settings: dict[str, list[Any]] | None) -> bytes:
        self.state = ""
        return packed(
            self._graph.get(name) if settings is None else self._draw(name, settings), name
        )

    def _draw(self, name: str, settings: dict[str, list[Any]]) -> dict[str, object]:
        figure = self._graph.definitions[name]
        assert isinstance(figure, Value)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # Or the first drawing would go on top of a leftover.
        numbers, states = dict[str, int](), []
        for state in product(*settings.values()):
            chosen = dict(zip(settings, state, strict=True))
            self.state = ", ".join(f"{each} = {value!r}" for each, value in chosen.items())
            for each, value in chosen.items():
                self._cells.go_to(value) if each == "step" else self._graph.set(each, value)
            drawn = self._graph.use(figure.needs, partial(drawn_by, figure.function))
            html = without_embedded_locations(as_mark(drawn).html)
            states.append(numbers.setdefault(html, len(numbers)))
        self.state = ""
        # Tuples, since the page's Python would check a list at each use.
        listed = tuple(map(tuple, settings.values()))
        return {"settings": listed, "states": tuple(states), "drawings": tuple(numbers)}


def _fault(error: BaseException, oven: _Oven) -> dict[str, object]:
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if oven.is_own(f.filename)]
    cause = str(error) if isinstance(error, Unshippable) else f"{type(error).__name__}: {error}"
    if isinstance(error, ModuleNotFoundError) and error.name != PACKAGE:
        cause += f"; install it where Unroll is: {sys.executable} -m pip install ..."
    elif isinstance(error, ValueError) and "read-only" in cause:
        cause += "; a value's arrays are shared, so work on a .copy()"
    elif isinstance(error, AttributeError | TypeError) and "'function'" in cause:
        cause += "; to use another baked value, name it as a parameter"
    cause += f" (with {oven.state})" if oven.state else ""
    return {"cause": cause, "place": (own[-1].filename, own[-1].lineno) if own else None}


def main(folder: Path) -> None:
    job = unpacked((folder / "job").read_bytes())
    sys.dont_write_bytecode = True
    speak(Language(**job["language"]))
    oven = _Oven(job)
    try:
        with substituted(oven.code_for):
            oven.import_package()
            for number, (name, settings) in enumerate(job["orders"]):
                result = oven.bake(name, settings)
                (folder / f"{number}.result").write_bytes(result)
                reads = {"states": oven.reads.states, "readers": oven.reads.readers}
                (folder / f"{number}.reads").write_bytes(packed(reads, "the files read"))
    except (Exception, SystemExit) as error:
        (folder / "fault").write_bytes(packed(_fault(error, oven), "the fault"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
