"""The setting `pages`, and what each page takes from the root."""

import unicodedata

import pytest

from unroll.errors import BuildError
from unroll.source.pages import read_pages


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("'wavs'", "the page 'wavs' has no folder; did you mean 'waves'?"),
        ("'Waves'", "did you mean 'waves'?"),
        ("'waves', 'waves/'", "listed twice"),
        ("'waves', 'WAVES'", "differ only in capitals"),
        ("'Assets'", "keeps its own files"),
        ("'..'", "stands beside site.toml"),
        ("'../waves'", "stands beside site.toml"),
        ("''", "stands beside site.toml"),
        ("'waves/a'", "stands beside site.toml"),
        ("'1. My Waves'", "like '1-my-waves'"),
        ("'offline.html'", "like 'offline-html'"),
        ("'Index'", "in lower case"),
        ("'loose'", "move loose.md into it"),
        ("'loose.md'", "a page is a folder"),
        ("'empty'", "the page 'empty' has no chapter"),
        ("'a'," * 501, "may have 500 pages"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_name_is_refused_at_its_line(write_course, listed, cause):
    settings = f'title = "T"\n\npages = [{listed}]'
    with pytest.raises(BuildError, match=r"site\.toml:3: ") as error:
        read_pages(write_course({"site.toml": settings, "loose.md": "Hi", "empty/a.txt": ""}))
    assert cause in error.value.cause


def test_an_accent_is_the_same_however_it_is_saved(write_course):
    folder = unicodedata.normalize("NFD", "marées")
    files = {"marées/page.md": None, f"{folder}/page.md": "Hi"}
    _, page = read_pages(write_course(files, ["marées"], 'url = "https://a.example/b"'))
    assert (page.page_file, page.url) == ("marées/index.html", "https://a.example/b/mar%C3%A9es/")


def test_a_page_has_its_own_settings_over_the_shared_ones(write_course):
    own = "title = 'Tides'\nimage = 'b.png'\ndata = ['*.csv', 'c.txt']\n[macros]\nb = 'y'"
    files = {"waves/site.toml": own, "waves/b.png": "", "waves/w.csv": "", "c.txt": "", "r.csv": ""}
    shared = "description = 'All'\nimage = 'a.png'\n[macros]\na = 'x'\nb = 'x'"
    files["orbits/page.md"] = "# *Orbits*\n\nThey fall [@a]. At {{ speed }} they miss."
    index, waves, orbits = read_pages(write_course(files, settings=shared))
    assert [(p.settings.title, p.settings.description) for p in (index, waves, orbits)] == [
        ("Physics", "All"),
        ("Tides", "Hello."),
        ("Orbits", "They fall."),
    ]
    assert (waves.settings.image, orbits.settings.image) == ("waves/b.png", "a.png")
    assert waves.settings.macros == {"\\a": "x", "\\b": "y"}
    assert waves.data_files == [waves.folder / "c.txt", waves.home / "w.csv"]
    assert waves.file.place_of("macros", "a") == (waves.folder / "site.toml", 6)
    assert waves.file.place_of("macros", "b") == (waves.home / "site.toml", 5)


def test_front_matter_describes_a_page(write_course):
    pages = read_pages(write_course({"waves/page.md": "---\ndescription: Up, down\n---\nHi."}))
    assert (pages[1].settings.title, pages[1].settings.description) == ("Waves", "Up, down")


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        ({"waves/site.toml": "\nurl = 'https://a.example/'"}, "", r"waves.site\.toml:2: 'url' bel"),
        ({"waves/content/site.toml": ""}, "", r"site\.toml:2: the page 'waves' holds a whole proj"),
        ({}, "chapters = ['waves']", r"site\.toml:3: a site with 'pages' has no chapters"),
    ],
)
def test_a_setting_in_the_wrong_file_is_refused(write_course, files, settings, message):
    with pytest.raises(BuildError, match=message):
        read_pages(write_course(files, settings=settings))


def test_writing_that_no_page_holds_is_named(write_course, capsys):
    read_pages(write_course({"tides/a.md": "", "a.md": "", "README.md": "", "footer.md": ""}))
    notes = [line.rpartition("site")[2][1:] for line in capsys.readouterr().err.splitlines()]
    assert notes == [
        "a.md: left out, since it is in no page's folder",
        "tides: left out, since 'pages' does not list it",
    ]


@pytest.mark.parametrize(
    ("kept", "rest"),
    [
        ("", "Am 1. März waren es {{ n }} Grad."),
        ("Bees dance.", " Dr. Frisch saw {{ n }} do so."),
        ("Sie tanzen.", " Es gibt z. B. Tänze mit {{ n }} Runden."),
        ("It was 1927.", " Bees, wasps etc. came {{ n }} times."),
        ("", '"Why?" he asked {{ n }} times.'),
        ("蜂は踊る。", "彼は「蜂だ。」と{{ n }}回言った。"),
        ("Ask Dr. No. He is 9.", ""),
    ],
)
def test_a_description_ends_where_a_sentence_does(write_course, kept, rest):
    assert read_pages(write_course({"waves/page.md": kept + rest}))[1].settings.description == kept


@pytest.mark.parametrize("front", ['"index", ', ""])
def test_the_front_page_has_the_languages_quotation_marks(write_course, front):
    settings = f"""title = '"A"'\ndescription = '"B"'\nlanguage = "de"\npages = [{front}"waves"]"""
    own = read_pages(write_course({"site.toml": settings}))[0].settings
    assert (own.title, own.description) == ("„A“", "„B“")
