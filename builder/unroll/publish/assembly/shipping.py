"""Put a page's Python, its runtime and its working among the assets."""

import json
from dataclasses import replace
from functools import cache
from typing import Any

from unroll.errors import BuildError
from unroll.live.language import current
from unroll.live.own import Code
from unroll.publish.assets import Assets
from unroll.publish.bundles import Bundles
from unroll.publish.used_python import PublishedPython
from unroll.publish.working import working_asset
from unroll.runtime import PLAN, BadModule, BadPackage, Runtime, pack
from unroll.source.site import Site
from unroll.toolchain.node_process import while_node_works


def ship_python(
    site: Site,
    published: PublishedPython,
    opening: set[str],
    scripts: Bundles,
    assets: Assets,
    wires: dict[str, Any],
    *,
    quickly: bool,
) -> Runtime:
    """`opening` names the files that the first screen needs."""
    published.plan["language"] = current().as_json()

    @cache
    def working() -> bytes | None:
        wanted, packages = site.settings.working, site.settings.packages
        return working_asset(published, packages, scripts) if wanted else None

    with while_node_works(working):
        runtime = _pack(site, published, opening, quickly)
    assets.hosted_only |= runtime.hosted_only
    assets.runs_readers_code |= bool(_editors(published))
    assets.fetched.update(runtime.files)
    if listings := working():
        wires["working"] = assets.offer("working.bin", listings)
    # The browser keeps a copy of whatever is listed here, and drops the rest.
    sizes = {name: len(data) for name, data in sorted(assets.fetched.items())}
    return replace(runtime, manifest={**runtime.manifest, "sizes": sizes})


def _editors(python: PublishedPython) -> list[Code]:
    return [each for each in python.definitions.values() if isinstance(each, Code)]


def _pack(site: Site, python: PublishedPython, opening: set[str], quickly: bool) -> Runtime:
    files = {**python.files, PLAN: json.dumps(python.plan).encode()}
    snippets = [text for code in _editors(python) for text in (code.text, *code.samples.values())]
    snippets += [f"({each}\n)" for cell in python.plan["cells"] for each in cell["expressions"]]
    try:
        return pack(
            site.settings.packages,
            files,
            compile_site=not quickly,
            opening=None if quickly else opening,
            snippets=snippets,
        )
    except BadPackage as error:
        raise site.file.place_of("packages").error(error.cause) from None
    except BadModule as error:
        raise BuildError(error.cause, site.path_of(error.file), error.line) from None
