import pytest

from unroll.publish.assembly import assemble
from unroll.source.pages import read_pages


@pytest.fixture
def write_course(tmp_path):
    """`files` adds to, or replaces, one chapter for each page."""

    def write(files=None, pages=("index", "waves", "orbits"), settings=""):
        listed = ", ".join(f"'{name}'" for name in pages)
        defaults = {f"{name}/page.md": f"# About {name}\n\nHello." for name in pages}
        defaults["site.toml"] = f'title = "Physics"\npages = [{listed}]\n{settings}'
        for name, text in {**defaults, **(files or {})}.items():
            if text is not None:
                (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / "site" / name).write_bytes(text.encode())
        return tmp_path / "site"

    return write


@pytest.fixture
def assemblies(write_course):
    def run(*arguments, **options):
        pages = read_pages(write_course(*arguments, **options))
        return {page.name: assemble(page, quickly=True) for page in pages}

    return run
