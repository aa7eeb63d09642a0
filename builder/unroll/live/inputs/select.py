"""A long list to search."""

from collections.abc import Mapping, Set
from typing import Any

from unroll.live.inputs.choice import Choice, Option, Options, as_label, as_option
from unroll.live.marks.data import name_of, wording_of


class Select(Choice):
    """One of many options. They may be a table's column, whose repeats and gaps are left out."""

    widget = "select"
    MOST_OPTIONS = 50_000
    MOST_TRIED = 12

    def _labelled(self, options: Options) -> dict[Option, str]:
        if isinstance(options, str | bytes):
            raise TypeError("the options must be a list or a column, not one string")
        if isinstance(options, Set) and not hasattr(options, "mapping"):
            options = sorted(options, key=str)  # A set's order changes from build to build.
        pairs = options.items() if isinstance(options, Mapping) else ((o, o) for o in options)
        labelled: dict[Option, str] = {}
        for given, label in pairs:
            option = as_option(given)
            if not (name := name_of(option)) or name.isspace():
                continue
            labelled.setdefault(_checked(option), wording_of(as_label(label)) or name)
            if len(labelled) > self.MOST_OPTIONS:
                raise ValueError(f"a Select may have {self.MOST_OPTIONS:,} options, and no more")
        if not labelled:
            raise ValueError("a Select needs at least one option")
        # One gap is enough to turn a column of years into floats.
        if all(isinstance(option, float) and option.is_integer() for option in labelled):
            return {int(option): label for option, label in labelled.items()}
        return labelled

    def extremes(self) -> list[Any]:
        """Of many, an even sample and the one with the longest label."""
        options, gaps = list(self.options), self.MOST_TRIED - 2
        if len(options) <= self.MOST_TRIED:
            return options
        sample = [options[at * (len(options) - 1) // gaps] for at in range(gaps + 1)]
        return list(dict.fromkeys([*sample, max(options, key=lambda o: len(self.options[o]))]))

    def for_script(self) -> dict[str, object]:
        return {"options": [o if o == label else [o, label] for o, label in self.options.items()]}


def _checked(option: object) -> Option:
    """It travels to the page and back as JSON."""
    if isinstance(option, str) or (isinstance(option, int | float) and abs(option) <= 2**53):
        return option
    raise TypeError(
        f"an option must be text, or a number of up to 15 digits, not {option!r:.40}; "
        "give one column, and turn long codes into text"
    )
