"""Which of a site's files an edit can affect, so that a rebuild may leave the others imported."""

from collections.abc import Mapping

from unroll.runtime.archives import module_name
from unroll.runtime.bytecode import python_in
from unroll.runtime.errors import BadModule
from unroll.runtime.imports import modules_named_in


def affected_files(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> set[str] | None:
    """The edited modules and all that import them, or None if anything may be affected."""
    edited = {path for path, _ in before.items() ^ after.items()}
    if not edited:
        return edited
    if before.keys() != after.keys():
        return None
    try:
        named = {path: modules_named_in(path, code) for path, code in python_in(after).items()}
    except BadModule:
        return None  # Importing it will say what is wrong.
    affected, newly = set[str](), edited
    while newly:
        affected |= newly
        modules = set(map(module_name, newly))
        newly = {path for path, names in named.items() if names & modules} - affected
    return affected if all(map(_is_plain_module, affected)) else None


def _is_plain_module(path: str) -> bool:
    return path.endswith(".py") and not path.endswith("/__init__.py")
