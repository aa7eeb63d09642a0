"""The standard templates, and those that a site puts in their place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from jinja2 import (
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket

from unroll.errors import BuildError
from unroll.live.formatting import formatted
from unroll.live.marks.canvas import stroke_commands
from unroll.render.translation import translator
from unroll.source.python.blame import blamed
from unroll.source.site import Site
from unroll.source.text_files import read_text
from unroll.toolchain.template import TEMPLATE


class _CompiledTemplates(BytecodeCache):
    """Spares a rebuild from compiling them again. Jinja notices when one has been edited."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


def templates(site: Site) -> Environment:
    def own_template(name: str) -> tuple[str, str, None] | None:
        paths = (folder / "templates" / name for folder in site.layers)
        return next(((read_text(path), str(path), None) for path in paths if path.is_file()), None)

    standard = FileSystemLoader(TEMPLATE / "templates")
    environment = Environment(
        loader=ChoiceLoader(
            [FunctionLoader(own_template), standard, PrefixLoader({"unroll": standard})]
        ),
        autoescape=True,
        auto_reload=False,  # Each build has an environment of its own.
        bytecode_cache=_COMPILED,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    if (outdated := site.folder / "templates/widgets.html").is_file():
        raise BuildError("each widget has a template of its own; see templates/widgets/", outdated)
    environment.globals["say"] = translator(site)
    environment.filters["formatted"] = formatted
    environment.filters["stroke_commands"] = stroke_commands
    environment.tests["words"] = lambda text: not re.search("[0-9]", text)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


@contextmanager
def template_faults(site: Site) -> Iterator[None]:
    """Jinja puts a template's own lines in tracebacks, so its faults are traced like Python's."""
    with blamed(site, site.file.place_of()):
        try:
            yield
        except TemplateSyntaxError as error:
            raise BuildError(str(error.message), error.filename, error.lineno) from None
