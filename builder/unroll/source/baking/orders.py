"""What there is to bake: each value that the page can use, and each figure with its settings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from unroll.errors import Place, suggestion
from unroll.live.baking.declared import Baked, drawings_name, drawn_for
from unroll.live.definitions import Definition, Figure, File, Job, Timing, Value
from unroll.live.inputs import Choice, Input
from unroll.source.baking.division import Division
from unroll.source.baking.settings import KINDS, count_of, settings_of
from unroll.source.baking.statements import Statement
from unroll.source.python.blame import place_of
from unroll.source.python.dependencies import STEP

MOST_STATES = 500


@dataclass(frozen=True)
class Order:
    name: str
    place: Place
    homes: dict[str, str]
    """The file of each function that must run for it."""
    files: list[str]
    """The `File`s that those need."""
    statements: set[Statement]
    settings: dict[str, list[Any]] | None
    """For a figure, those of each input."""

    @property
    def result(self) -> str:
        """The name under which the page has it."""
        return self.name if self.settings is None else drawings_name(self.name)


class Orders:
    def __init__(self, division: Division, definitions: dict[str, Definition]) -> None:
        """Each baked figure in `definitions` is given its inputs and its drawings."""
        self.division, self._definitions = division, definitions
        division.give_way_to(definitions)
        self._recipes = division.recipes
        self._check_names()
        self._rests_on = {name: self._find(name) for name in self._recipes}
        for name, recipe in self._recipes.items():
            inputs = self.inputs_of(name)
            if inputs and not recipe.is_figure:
                raise recipe.place.error(
                    f"'{name}' is baked, so it cannot depend on '{inputs[0]}', which the reader "
                    "changes; bake what every setting needs, and choose from that in a @value"
                )
            if isinstance(figure := definitions.get(name), Figure):
                drawings = definitions[drawings_name(name)] = drawn_for(figure, name, inputs)
                drawings.name, drawings.home = drawings_name(name), figure.home
                drawings.origin = figure.origin

    def inputs_of(self, name: str) -> list[str]:
        found = self._rests_on[name]
        return sorted(n for n in found if n == STEP or isinstance(self._definitions.get(n), Input))

    def published(self, file: str) -> bytes:
        """A module as readers get it. Its last lines tell each baked figure of its drawings."""
        lines = [
            f"{drawings_name(name)} = _drawn_for({name}, {name!r}, {self.inputs_of(name)})\n"
            for name, recipe in self._recipes.items()
            if recipe.is_figure and recipe.statement.file == file
        ]
        start = f"from {drawn_for.__module__} import drawn_for as _drawn_for\n" * bool(lines)
        return self.division.modules.source(file) + "".join([start, *lines]).encode()

    def for_values(self) -> list[Order]:
        wanted = (name for name in self._recipes if isinstance(self._definitions.get(name), Baked))
        return [self._order(name, None) for name in wanted]

    def for_figures(self, stops: Mapping[str, Sequence[str | None]]) -> list[Order]:
        """`stops` has those from which each figure of the page can be seen."""
        shown = (name for name, each in self._recipes.items() if each.is_figure and name in stops)
        ready = (name for name in shown if not any(map(self._awaits_options, self.inputs_of(name))))
        return [self._order(name, self._settings(name, stops[name])) for name in ready]

    def _awaits_options(self, name: str) -> bool:
        control = self._definitions.get(name)
        return isinstance(control, Choice) and not control.options

    def _check_names(self) -> None:
        for name, each in self._definitions.items():
            is_baked = each.baked if isinstance(each, Figure) else isinstance(each, Baked)
            recipe = self._recipes.get(name)
            if recipe and (not is_baked or each.home != recipe.statement.file):
                raise recipe.place.error(f"'{name}' is already defined at {place_of(each)}")
            if is_baked and not recipe and name not in map(drawings_name, self._recipes):
                raise place_of(each).error(
                    "write @baked, or @figure(..., baked=True), as the first decorator of a "
                    "function at the top level of a file, so that its code can be kept back"
                )

    def _find(self, name: str, path: tuple[str, ...] = ()) -> set[str]:
        """It, and all that it rests on."""
        recipe, definition = self._recipes.get(name), self._definitions.get(name)
        place = recipe.place if recipe else place_of(definition) if definition else None
        if not place:
            return {name}
        if name in path:
            raise place.error(f"dependency cycle: {' -> '.join([*path[path.index(name) :], name])}")
        if isinstance(definition, Job | Timing):
            raise self._recipes[path[0]].place.error(
                f"'{path[0]}' is baked, so it cannot depend on '{name}', which runs in the browser"
            )
        needs = recipe.needs if recipe else definition.needs if definition else ()
        known = {STEP, *self._recipes, *self._definitions}
        for need in sorted(set(needs) - known):
            raise place.error(f"'{name}' needs unknown name '{need}'{suggestion(need, known)}")
        return {name}.union(*(self._find(need, (*path, name)) for need in needs))

    def _settings(self, name: str, stops: Sequence[str | None]) -> dict[str, list[Any]]:
        place, counts = self._recipes[name].place, {}
        controls = {each: self._definitions.get(each) for each in self.inputs_of(name)}
        for each, control in controls.items():
            if (count := count_of(control) if isinstance(control, Input) else len(stops)) is None:
                raise place.error(
                    f"a baked figure is drawn for every setting, and '{each}' has no end of them; "
                    f"it can follow step, {KINDS}"
                )
            counts[each] = count
        if (total := math.prod(counts.values())) > MOST_STATES:
            factors = " × ".join(f"{count:,} of '{each}'" for each, count in counts.items())
            raise place.error(
                f"'{name}' would be drawn {total:,} times ({factors}), and the limit is "
                f"{MOST_STATES}; offer fewer settings, or bake its data and draw that with marks"
            )
        return {
            each: settings_of(control) if isinstance(control, Input) else list(stops)
            for each, control in controls.items()
        }

    def _order(self, name: str, settings: dict[str, list[Any]] | None) -> Order:
        sides, homes, roots, files = self.division.sides, {}, [], []
        for each in sorted(self._rests_on[name]):
            definition = self._definitions.get(each)
            if recipe := self._recipes.get(each):
                homes[each] = recipe.statement.file
                roots.append(recipe.statement)
            elif isinstance(definition, Value):
                homes[each] = definition.home
                roots += sides.binding(definition.home, each)
            elif isinstance(definition, File):
                files.append(each)
        return Order(name, self._recipes[name].place, homes, files, sides.baked(roots), settings)
