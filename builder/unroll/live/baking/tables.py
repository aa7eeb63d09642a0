"""What a pandas or Polars frame becomes in the browser, which has only NumPy."""

from collections.abc import Iterator, KeysView, Mapping
from typing import Any

import numpy as np

from unroll.live.baking.series import as_column, listed
from unroll.live.language.numbers import in_language


class Table:
    """`table["rain"]` or `table.rain` is a column, as an array. `table[rows]` is a table."""

    def __init__(self, columns: Mapping[Any, Any]) -> None:
        self._columns = {name: as_column(column) for name, column in columns.items()}
        if len({len(column) for column in self._columns.values()}) > 1:
            raise ValueError("a table's columns must be of one length")

    @property
    def columns(self) -> list[Any]:
        return list(self._columns)

    def keys(self) -> KeysView[Any]:
        return self._columns.keys()

    def rows(self) -> list[dict[Any, Any]]:
        """Each as a dictionary of Python's own numbers, strings and dates."""
        rows = zip(*map(listed, self._columns.values()), strict=True)
        return [dict(zip(self._columns, row, strict=True)) for row in rows]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, list) and key and all(isinstance(name, str) for name in key):
            return Table({name: self[name] for name in key})
        if isinstance(key, slice | list | np.ndarray):
            return Table({name: column[key] for name, column in self._columns.items()})
        if key not in self._columns:
            raise KeyError(f"no column {key!r}; the table has {self.columns}")
        return self._columns[key]

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_columns", ()):
            return self._columns[name]
        raise AttributeError(
            f"no column '{name}'; the table has {list(vars(self).get('_columns', ()))}. "
            "A data frame's methods work only inside a @baked function"
        )

    def __iter__(self) -> Iterator[Any]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def __repr__(self) -> str:
        size = in_language(f"{len(self):,} × {len(self._columns):,}")
        return f"{size}: {', '.join(map(str, self._columns))}"
