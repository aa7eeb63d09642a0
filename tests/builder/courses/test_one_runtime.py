from tools.pages import files_of, on_pages
from tools.reader import Reader
from unroll.commands.build import build

LESSON = """
import {module}
from unroll import Slider, value

size = Slider(0, 9, default=1, label="Size")

@value
def result(size):
    return float({sum})
"""
STORED = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).filter(({ url }) => url.includes("/site.")).length;
}"""


def test_a_second_page_downloads_only_its_own_and_leaves_the_first_its_copies(
    write_course, tmp_path, browser
):
    files = {
        "index/figures.py": LESSON.format(module="math", sum="math.sqrt(size)"),
        "waves/figures.py": LESSON.format(module="fractions", sum="fractions.Fraction(size, 8)"),
        **{f"{name}/page.md": "{{ result }}" for name in ("index", "waves")},
    }
    build(write_course(files, pages=("index", "waves")), tmp_path / "dist")
    with on_pages(files_of(tmp_path / "dist")) as pages:
        reader = Reader(browser)

        def visit(path, expected, copies):
            pages.requested.clear()
            reader.open(pages.address + path).set("size", 4)
            assert reader.get("result") == expected
            while reader.page.evaluate(STORED) < copies:
                reader.page.wait_for_timeout(20)
            # Whatever is fetched ahead may or may not have come in time for the page before.
            names = (name for name in pages.requested if name.endswith(".bin"))
            return {n: len(pages.files[n]) for n in names if "late-" not in n and "part-" not in n}

        assert sum(visit("", 2, 1).values()) > 2_000_000
        second = visit("waves/index.html", 0.5, 2)
        assert sorted(name.partition(".")[0] for name in second) == ["assets/extras", "assets/site"]
        assert sum(second.values()) < 50_000
        assert visit("", 2, 2) == {}
        reader.page.close()
