"""`unroll list`: which of a site's own files a build would publish."""

from collections.abc import Iterator
from pathlib import Path

from unroll.live.baking.declared import drawings_name
from unroll.live.baking.results import unpacked
from unroll.live.baking.tables import Table
from unroll.live.inputs import Choice
from unroll.publish.assembly import Assembly, assemble
from unroll.publish.embeds import frames, gallery_path
from unroll.source.pages import chosen_pages, read_pages
from unroll.source.python.page_imports import with_own_imports


def published_files(folder: Path, page: str | None = None) -> list[tuple[str, str]]:
    """The form in which readers get each file, and its path inside the site or its name.

    In a course, each page's name comes before all that goes with it. So does each embed's.
    """
    rows = []
    for site in chosen_pages(read_pages(folder), page):
        assembly = assemble(site, quickly=True)
        rows += [("page", site.name)] * bool(site.course) + _published_with(assembly)
        for frame, (_, embedded) in zip(frames(assembly), assembly.embeds, strict=True):
            own = (row for row in _published_with(embedded) if row[0] not in ("prose", "theme"))
            rows += [("embed", frame.path), *own]
        rows += [("embeds", gallery_path(assembly))] * bool(assembly.embeds)
    return rows


def _published_with(assembly: Assembly) -> list[tuple[str, str]]:
    site, files = assembly.site, assembly.published.files.items()
    shipped = {site.path_of(path): content for path, content in files}
    code = {path for path in shipped if path.suffix.lower() == ".py"}
    whole = {path: with_own_imports(site, path, path.read_bytes()) for path in code}
    cut_down = {path for path in code if shipped[path] != whole[path]}
    paths, offered = assembly.python.paths, assembly.context["wiring"]["files"]
    fetched = [paths[name] for name in offered if name in paths]
    recipes = assembly.python.baker.orders.division.recipes
    in_part = cut_down & {site.folder / file for file in assembly.python.baker.orders.division.cut}
    theme = [folder / "style.css" for folder in site.layers]
    theme += sorted(path for folder in site.layers for path in folder.glob("templates/**/*.html"))
    by_form = {
        "prose": site.prose_files,
        "python": sorted(code - cut_down),
        "in part": sorted(in_part),
        "imports": sorted(cut_down - in_part),
        "data": sorted({*fetched, *(shipped.keys() - code)}),
        "linked": sorted(assembly.assets.own_files),
        "theme": filter(Path.is_file, theme),
    }
    own = [
        (form, path.resolve().relative_to(site.folder).as_posix())
        for form, paths in by_form.items()
        for path in paths
    ]
    # With no Python, a result goes only as the prose and the figures show it.
    choices = (each for each in assembly.published.definitions.values() if isinstance(each, Choice))
    sent = {*offered, *(each.options_from.name for each in choices if each.options_from)}
    for name in (name for name in recipes if {name, drawings_name(name)} & sent):
        result = assembly.python.baker.results.get(name)
        tables = dict.fromkeys(_tables_in(unpacked(result.data)) if result else ())
        own.append(("result", f"{name} ({'; '.join(tables)})" if tables else name))
    packages = site.settings.packages if assembly.ships_python else []
    return own + [("package", name) for name in packages]


def _tables_in(result: object) -> Iterator[str]:
    """Their columns, since a private one is easily returned with the rest."""
    if isinstance(result, Table):
        yield f"columns {', '.join(map(str, result.columns))}"
    elif isinstance(result, dict | list | tuple):
        for each in result.values() if isinstance(result, dict) else result:
            yield from _tables_in(each)
