"""Find live numbers as a reader does, by the words beside them, and check them.

A key is a few words of a sentence, with `{}` for each live number among them. It stands for one
number, as "leads by {}" does, or for a tuple, as "between {} and {}" does.
"""

import re
from dataclasses import dataclass

from tests.story.screen import reads_as

READ_NUMBERS = r"""(inside) => {
  const numbers = [];
  const read = (node) => {
    // Braces in the text itself, such as a formula's, must not pass for a number.
    if (node instanceof Text) return node.data.replace(/[{}]/g, "");
    if (!(node instanceof Element) || node.hidden) return "";
    if (!node.matches("[data-value]")) return [...node.childNodes].map(read).join("");
    numbers.push(node.textContent);
    return "{}";
  };
  // A beat's still and a slider's readout stand in a step, but are no part of its prose.
  const holders = [...inside.querySelectorAll("[data-value]")]
    .filter((value) => !value.closest("[hidden], [data-step] :is([data-still], .slider)"))
    .map((value) => value.closest("p, li, figcaption") ?? value.parentElement);
  const lines = [...new Set(holders)].map((each) => read(each).replace(/\s+/g, " ").trim());
  return { text: lines.join("\n"), numbers };
}"""


@dataclass
class LiveNumbers:
    text: str  # A line for each paragraph that shows a live number, with `{}` in its place.
    numbers: list[str]

    def __getitem__(self, key):
        found = tuple(self.numbers[place] for place in self._places(key))
        assert found, f"nothing reads {key!r} in:\n{self.text}"
        return found if len(found) > 1 else found[0]

    def check(self, expected):
        """Every number that shows must be accounted for. `expected` may cover other branches."""
        assert self.numbers, "no live number is showing"
        faults, unchecked = [], set(range(len(self.numbers)))
        for key, values in expected.items():
            values = values if isinstance(values, tuple) else (values,)
            assert len(values) == key.count("{}"), f"{key!r} cannot stand for {values}"
            for place, value in zip(self._places(key), values, strict=False):
                unchecked.discard(place)
                if not reads_as(self.numbers[place], value):
                    faults.append(f"expected {value}: {self._sentence(place)}")
        faults += [f"no key matches: {self._sentence(place)}" for place in sorted(unchecked)]
        assert not faults, "\n".join(faults)

    def _places(self, key):
        """Which of the numbers the key stands for: none, if its words are not showing."""
        # A lookahead also finds matches that overlap.
        matches = re.finditer(f"(?={re.escape(key)})", self.text)
        firsts = [self.text.count("{}", 0, match.start()) for match in matches]
        assert len(firsts) < 2, "\n".join([f"{key!r} is ambiguous:", *map(self._sentence, firsts)])
        return [first + offset for first in firsts for offset in range(key.count("{}"))]

    def _sentence(self, place):
        """The sentence around a number, with that number «marked»."""
        marked = [*self.numbers[:place], f"«{self.numbers[place]}»", *self.numbers[place + 1 :]]
        sentences = re.split(r"\n|(?<=[.?!]) ", self.text.format(*marked))
        return next(sentence for sentence in sentences if "«" in sentence)


def numbers_in(inside):
    return LiveNumbers(**inside.evaluate(READ_NUMBERS))


def assert_numbers(inside, expected):
    numbers_in(inside).check(expected)


def with_article(digit):
    """For a key such as "meant {} {}", where the article is live too."""
    return "an" if digit == 8 else "a", digit
