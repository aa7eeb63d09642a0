"""Follow links from some things to all that they lead to."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reached(starts: Iterable[Node], leads_to: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """The starts themselves are among them. Links may run in circles."""
    found: set[Node] = set()
    waiting = list(starts)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += leads_to(node)
    return found
