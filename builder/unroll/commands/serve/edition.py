"""A document as `serve` sends it: with the script that brings it up to date in an open tab."""

import hashlib
from typing import NamedTuple

_WIRING = b'<script type="application/json" id="unroll.wiring">'
_END = b"</script>"


class Edition(NamedTuple):
    html: bytes
    version: str
    places: dict[str, object]
    """With which the page traces an error in the browser to the author's files."""


def edition_of(
    html: bytes,
    *,
    runtime: str = "",
    plan: str = "",
    places: dict[str, object] | None = None,
    framing: bytes = b"",
) -> Edition:
    """A tab keeps its Python for an edition with the same `runtime`, and hands it the new `plan`.

    `framing` is whatever the document shows in frames.
    """
    digest = hashlib.sha256(html)
    digest.update(framing)
    version, plan = digest.hexdigest()[:16], plan.replace("<", "\\u003c")
    scripts = (
        f'<script type="application/json" id="unroll.plan">{plan}</script>'
        f'<script src="/.unroll/preview.js" data-version="{version}" data-runtime="{runtime}">'
        "</script>"
    )
    # Just before the page's own script, which has yet to alter anything.
    wiring = html.rfind(_WIRING)
    at = html.index(_END, wiring) + len(_END) if wiring >= 0 else len(html)
    return Edition(b"".join([html[:at], scripts.encode(), html[at:]]), version, places or {})
