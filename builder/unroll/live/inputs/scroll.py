"""How far the reader has scrolled through a step."""

from typing import Any

from unroll.live.inputs.base import Input, number_in


class Scroll(Input):
    """From 0 before the step to 1 after it. Wherever nothing moves, as on paper, it is 1."""

    def __init__(self, step: str) -> None:
        if not isinstance(step, str):
            raise TypeError("give Scroll the name of a step, in quotes")
        self.step = step
        super().__init__(1, "")

    def accept(self, raw: Any) -> float:
        return float(number_in(raw, 0, 1))

    def extremes(self) -> list[Any]:
        return [0.0, 1.0]

    def for_script(self) -> dict[str, object]:
        return {"driven": True}
