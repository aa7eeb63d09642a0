"""The worker's side of the conversation with the page. Each request and reply is JSON."""

import dataclasses
import json
import math
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from unroll.live.baking.tables import Table
from unroll.live.cells import Cells
from unroll.live.definitions import File
from unroll.live.graph import Graph
from unroll.live.inputs import Choice, Input
from unroll.live.language import Language, speak
from unroll.live.modules import Definitions
from unroll.live.own import Document, Download, Upload
from unroll.live.own.base import OwnInput
from unroll.live.own.code import Written
from unroll.live.own.fallbacks import Fallbacks


class Session:
    def __init__(self, plan_path: str) -> None:
        plan = json.loads(Path(plan_path).read_bytes())
        speak(Language(**plan.get("language", {})))
        self._graph = Graph(Definitions(plan["homes"]), on_device=True)
        self._plan, self._cells = plan, Cells(plan, self._graph)
        self._own = Fallbacks(self._graph)

    def receive_file(self, name: str, data: Any) -> None:
        """A `File` or an `Upload`'s sample by its name, or a file of the reader's by its id."""
        file = self._graph.definitions.get(name)
        if isinstance(file, File):
            self._graph.set(name, file.read(data.to_bytes()))
        elif isinstance(file, Upload):
            file.take_sample(data.to_bytes())
            self._own.default_arrived(file)
        else:
            self._own.brought[name] = data.to_bytes()

    def answer(self, message: str) -> bytes:
        request = json.loads(message)
        errors: dict[str | int, str] = {}
        reply = {
            "refused": self._set(request["set"]),
            "jobs": self._work(request["restart"], request["advance"], errors),
            "cells": self._show(request["cells"], request["seconds"], errors),
            "values": self._get(request["get"], errors) | self._open(request.get("open"), errors),
            "errors": errors,
            "own": self._own.report(),
        }
        return json.dumps(reply).encode()

    def _set(self, changes: Mapping[str, Any]) -> dict[str, object]:
        refused: dict[str, object] = {}
        for name, raw in changes.items():
            definition = self._graph.definitions.get(name)
            if not isinstance(definition, Input):
                self._cells.go_to(raw)
                continue
            if isinstance(definition, OwnInput):
                self._own.take(definition, raw)
                continue
            if (
                isinstance(definition, Choice)
                and definition.options_from
                and not definition.options
            ):
                definition.offer(self._plan["options"][name])
            try:
                self._graph.set(name, definition.accept(raw))
            except ValueError as error:
                kept = as_json(self._graph.get(name))
                refused[name] = {"cause": f"{name}: {error}", "kept": kept}
        self._own.reconsider(changes)
        return refused

    def _work(
        self, restart: list[str], advance: list[str], errors: dict[str | int, str]
    ) -> dict[str, object]:
        progress: dict[str, object] = {}
        for name in restart:
            self._graph.restart(name)
        for name in advance:
            with _reported(name, errors):
                self._own.advance(name)
                run = self._graph.run(name)
                progress[name] = {"taken": run.steps_taken, "done": run.done}
        return progress

    def _show(
        self, indices: list[int], seconds: float | None, errors: dict[str | int, str]
    ) -> dict[int, object]:
        """With `seconds`, stop early so that the reader's next input does not wait."""
        deadline = time.perf_counter() + (math.inf if seconds is None else seconds)
        shown: dict[int, object] = {}
        fallen = self._own.fallen
        for index in indices:
            with _reported(index, errors):
                needs = self._plan["cells"][index]["needs"]
                shown[index] = self._own.attempt(needs, partial(self._cells.show, index))
            if self._own.fallen != fallen:
                return self._show(indices, seconds, errors)
            if time.perf_counter() > deadline:
                break
        return shown

    def _get(self, names: list[str], errors: dict[str | int, str]) -> dict[str, object]:
        values = {}
        for name in names:
            with _reported(name, errors):
                # A download must not turn out to be made from other code, or another file.
                needs = [] if isinstance(self._graph.definitions.get(name), Download) else [name]
                values[name] = as_json(self._own.attempt(needs, partial(self._graph.get, name)))
        return values

    def _open(self, question: Any, errors: dict[str | int, str]) -> dict[str, object]:
        if question:
            with _reported(question["name"], errors):
                from unroll.live.working import contents  # Fetched only now.

                return {question["name"]: contents(self._plan, self._cells, question)}
        return {}


@contextmanager
def _reported(key: str | int, errors: dict[str | int, str]) -> Iterator[None]:
    """One function that raises must not take the rest of the page with it."""
    try:
        yield
    except Exception:
        errors[key] = traceback.format_exc()


def as_json(value: Any) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return as_json(value.tolist())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Document | Written):
        return value.as_json()
    if dataclasses.is_dataclass(value):
        return {each.name: as_json(getattr(value, each.name)) for each in dataclasses.fields(value)}
    if isinstance(value, Table):
        return {str(name): as_json(value[name]) for name in value}
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [as_json(item) for item in value]
    raise TypeError(f"a {type(value).__name__} has no JSON form")
