"""Turn a language's numbers back into Python's, so that their last digits can be compared."""

import re

from unroll.live.language import Language


def plain_numbers(text: str, language: Language) -> str:
    if language.tag == "en":
        return text
    group, decimal = re.escape(language.group), re.escape(language.decimal)
    before, after = (f"(?:{re.escape(each)})" for each in language.percent.split("{}"))
    whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{{language.grouping[0]}}}(?!\d)|\d+"

    def plain(number: re.Match[str]) -> str:
        digits = number[2].replace(language.group, "") + (f".{number[3]}" if number[3] else "")
        return digits + "%" * bool(number[1] or number[4])

    text = text.replace(language.minus, "-") if language.minus != "−" else text
    return re.sub(rf"({before})?({whole})(?:{decimal}(\d+))?({after})?", plain, text)


def with_plain_numbers(html: str, language: Language) -> str:
    """Of a figure. Its tags hold places and sizes, which no language changes."""
    if language.tag == "en":
        return html
    parts = re.split("(<[^<>]*>)", html.replace("&#x27;", "'"))
    parts[::2] = [plain_numbers(text, language) for text in parts[::2]]
    return "".join(parts)
