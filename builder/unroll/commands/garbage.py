"""A build keeps most of what it makes, so Python's usual search for cycles finds little."""

import gc


def collect_garbage_seldom() -> None:
    """At Python's own pace, a tenth of a build goes on this, in pauses of up to 0.2 s."""
    gc.set_threshold(50_000, 20, 20)
