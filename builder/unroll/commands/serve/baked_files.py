"""Notice a change in a file that baked code reads, which may lie outside the watched folder."""

import time
from collections.abc import Mapping

from unroll.source.baking.reads import state_of

_LOOK_AGAIN_SECONDS = 1


class BakedFiles:
    def __init__(self) -> None:
        self._states: dict[str, dict[str, str]] = {}
        """By page."""
        self._looked_at = 0.0

    def follow(self, page: str, states: Mapping[str, str]) -> None:
        """A build that fails leaves these as they are, so that mending a file is noticed too."""
        self._states[page] = dict(states)

    def have_changed(self) -> bool:
        if time.monotonic() - self._looked_at < _LOOK_AGAIN_SECONDS:
            return False
        before = self._states
        self._states = {page: {each: state_of(each) for each in before[page]} for page in before}
        self._looked_at = time.monotonic()
        return before != self._states
