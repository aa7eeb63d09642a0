"""The text that a page's fonts must have letters for."""

from html import unescape
from pathlib import Path

from unroll.publish.used_python import PublishedPython
from unroll.render.prerenderer import Prerenderer
from unroll.render.translation import letters_of
from unroll.runtime.bytecode import python_in
from unroll.source.folders import files_in
from unroll.source.site import Site


def all_writing(site: Site, python: PublishedPython, prerenderer: Prerenderer) -> str:
    """Whatever the page could come to say: passages not yet shown, and labels not yet drawn."""
    files = site.prose_files
    files += [file for folder in site.folders for file in files_in(folder, ".toml")]
    files += [file for folder in site.layers for file in folder.glob("templates/**/*.html")]
    code = python_in(python.files).values()
    written = (text.decode(errors="ignore") for text in [*map(Path.read_bytes, files), *code])
    shown = (str(each.content) for each in prerenderer.shown.values())
    options = (str(getattr(each, "options", "")) for each in python.definitions.values())
    pages = site.course.pages if site.course else ()
    titles = (
        page.section + page.label + page.title + page.description + page.letters for page in pages
    )
    return unescape("".join([*written, *shown, *options, *titles, letters_of(site)]))
