"""A live number inside a formula, as MathML. It is a format, so the number is an ordinary cell."""

import re
from collections.abc import Callable
from typing import Literal

MATHS = "maths "

Position = Literal["alone", "operand", "divisor", "base", "term"]
"""Free, after an operator or a slash, under a power, or with its own sign as the operator."""

_NUMBER = r"([-−+]?) *(\d(?:[\d,_]*\d)?(?:\.\d*)?|inf)(?:[eE]([-+])0*(\d+))?(%?)"


def maths_format(position: Position, spec: str) -> str:
    return f"{MATHS}{position} {spec}"


def as_mathml(text: str, position: str, write: Callable[[str], str] = str) -> str:
    """Brackets keep the sum true: −3 squared is (−3)², and two signs never meet.

    `write` puts digits in the page's language.
    """
    if not (number := re.fullmatch(_NUMBER, text.strip())):
        words = re.sub(r"(?<![\w-])-(?=\d)", "−", write(text))
        return f"<mtext>{words.replace('&', '&amp;').replace('<', '&lt;')}</mtext>"
    sign, digits, power_sign, power, per_cent = number.groups()
    mathml = "<mi>∞</mi>" if digits == "inf" else f"<mn>{write(digits)}</mn>"
    mathml = mathml.replace("_", "\u2009")
    if power:
        exponent = f"<mrow>{_sign('-') * (power_sign == '-')}<mn>{power}</mn></mrow>"
        mathml += f"<mo>×</mo><msup><mn>10</mn>{exponent}</msup>"
    if per_cent:
        sides = write("0%").split("0")
        mathml = mathml.join(each and f'<mi mathvariant="normal">{each}</mi>' for each in sides)
    if sign:
        mathml = _sign(sign, "infix" if position == "term" else "prefix") + mathml
    if position == "base" and (sign or power or per_cent):
        return _bracketed(mathml)
    if (position == "operand" and sign) or (position == "divisor" and (sign or power)):
        return _bracketed(mathml)
    return mathml


def _bracketed(mathml: str) -> str:
    return f'<mo stretchy="false">(</mo><mrow>{mathml}</mrow><mo stretchy="false">)</mo>'


def _sign(sign: str, form: str = "prefix") -> str:
    return f'<mo form="{form}">{sign.replace("-", "−")}</mo>'
