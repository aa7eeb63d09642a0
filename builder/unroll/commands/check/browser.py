"""Find a browser of the Chromium family for Playwright."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, Error, Playwright

from unroll.errors import BuildError

_ADVICE = (
    "Install Chrome, Chromium or Edge, run 'python -m playwright install chromium', or set "
    "UNROLL_CHROMIUM to such a browser's path."
)


def launch(playwright: Playwright, *preferred: str) -> Browser:
    """`preferred` names programs to try before the usual ones."""
    ways: list[dict[str, Any]]
    if chosen := os.environ.get("UNROLL_CHROMIUM"):
        ways = [{"executable_path": chosen}]
    else:
        # Playwright knows where Chrome and Edge install themselves, but not Linux's own Chromium.
        own = filter(None, map(shutil.which, (*preferred, "chromium", "chromium-browser")))
        ways = [{"executable_path": path} for path in own]
        ways += [{"channel": channel} for channel in ("chrome", "msedge", "chromium")]
    causes = []
    for way in ways:
        try:
            return playwright.chromium.launch(**way)
        except Error as error:
            causes.append(error.message.splitlines()[0])
    raise BuildError("\n".join(["no browser could be started.", *causes, _ADVICE]))
