"""What the page's script must know: which cells each input, job and file can change."""

from collections.abc import Iterable, Mapping, Sequence

from unroll.live.definitions import Definition, Job
from unroll.live.inputs import Input
from unroll.live.session import as_json
from unroll.render.by_step import ByStep
from unroll.render.planner import PlannedCell
from unroll.source.python.dependencies import Dependencies


def wiring(
    cells: Sequence[PlannedCell],
    by_step: ByStep,
    definitions: Mapping[str, Definition],
    dependencies: Dependencies,
    files: Mapping[str, str],
    kept_back: frozenset[str],
) -> dict[str, object]:
    """`by_step` has what some cells show at each step, and `files` the asset of each `File`."""
    sources_of = dependencies.sources

    def awaited(names: Iterable[str]) -> list[str]:
        return sorted(n for n in names if n in files or isinstance(definitions.get(n), Job))

    return {
        "cells": [_cell(cell, by_step.changes, kept_back) for cell in cells],
        "drawings": by_step.drawings,
        "positions": by_step.positions,
        "files": files,
        "inputs": {n: _input(each) for n, each in definitions.items() if isinstance(each, Input)},
        "jobs": {
            name: {
                "manual": job.start is not None,
                "restartedBy": sorted(sources_of(job.needs)),
                "live": sorted(sources_of(job.live)),
                "files": sorted(sources_of(job.all_needs) & files.keys()),
            }
            for name, job in definitions.items()
            if isinstance(job, Job)
        },
        "values": {
            name: awaited(sources)
            for name in [*definitions, "step"]
            if (sources := sources_of([name])).isdisjoint(kept_back)
        },
    }


def _cell(
    cell: PlannedCell, by_step: Mapping[int, object], kept_back: frozenset[str]
) -> dict[str, object]:
    return {
        "kind": cell.spec["kind"],
        "sources": sorted(cell.sources),
        **({"timed": True} if cell.is_timed else {}),
        **({"byStep": by_step[cell.index]} if cell.index in by_step else {}),
        **({"keptBack": True} if cell.sources & kept_back else {}),
    }


def _input(definition: Input) -> dict[str, object]:
    return {
        "default": as_json(definition.default),
        "resetBy": [leader.name for leader in definition.reset_by],
        **definition.for_script(),
    }
