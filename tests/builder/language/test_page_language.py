import ast
import json
import re
import tomllib
from html import unescape

import pytest

from tools.manual import DOCS
from tools.manual.examples import python_of
from unroll.cli import main
from unroll.errors import BuildError, Place
from unroll.live.definitions import Figure
from unroll.live.graph import Graph
from unroll.live.inputs import Input
from unroll.live.language import speaking
from unroll.publish.assembly import assemble
from unroll.source.language.cldr import conventions
from unroll.source.language.words import (
    BLANK,
    SHIPPED,
    said_by_python,
    shipped_words,
    standard_words,
)
from unroll.source.markdown.parser import dialect
from unroll.source.pages import read_pages
from unroll.source.site import read_site

BAKED = """\
from unroll import figure, formatted, marks

HALF = formatted(0.5)

@figure(alt='A "half"', baked=True)
def half():
    return marks.stat(0.5, f"of {formatted(30500, ',')}")
"""


def spaces(text):
    return text.replace("_", "\u00a0").replace("~", "\u202f")


def pages_in(folder):
    return {
        site.name: unescape(assemble(site, quickly=True).hosted_page())
        for site in read_pages(folder)
    }


@pytest.mark.parametrize(
    ("tag", "typed", "expected"),
    [
        ("en", "\"A 'b' isn't\" c!", "“A ‘b’ isn’t” c!"),
        ("de", '"So \'geht\' es", geht\'s? "A "b" c"', "„So ‚geht‘ es“, geht’s? „A ‚b‘ c“"),
        ("de", '„Wie“ “getippt” `"x"` \\"y\\" 3"', '„Wie“ “getippt” "x" "y" 3"'),
        ("de-CH", "\"A 'b'\"", "«A ‹b›»"),
        ("es", "\"A 'b'\"", "«A “b”»"),
        ("pt-BR", '"A"', "“A”"),
        ("pt-PT", '"A"', "«A»"),
        ("fr", 'L\'"eau *pure*" : quoi?! Oui ; non', "L’«~eau pure~»_: quoi~?! Oui~; non"),
        ("fr", "«\nun mot » et **ceci**: «deux»!", "«~un mot~» et ceci_: «~deux~»~!"),
        ("fr", "À 12:30, `a ? b`, <http://a.fr/b?> ou\\!", "À 12:30, a ? b, http://a.fr/b? ou!"),
        ("fr-CA", '"Quoi": non!', "«_Quoi_»_: non!"),
        (
            "ja",
            "彼は\"'雨'だ\"と\n言った。\n**雨**が\n3日、don't",
            "彼は「『雨』だ」と言った。雨が3日、don’t",
        ),
        ("zh", '他说**"下雨"**了，\n"对"\n吗 a\nb', "他说“下雨”了，“对”吗 a\nb"),
        ("zh-TW", '他說"雨"了', "他說「雨」了"),
        ("fr", "C'est *l'été* à l'école", "C’est l’été à l’école"),
        ("fr", "L'été 🐝 à 東京, l'école", "L’été 🐝 à 東京, l’école"),
        ("it", "Un po' di più,\nun po' meno", "Un po’ di più,\nun po’ meno"),
        ("it", "l'\"ape\" e l'*ala*, 'un \"po\"'", "l’«ape» e l’ala, “un «po»”"),
        ("de", "Hans' *Haus* und Klaus' Auto", "Hans’ Haus und Klaus’ Auto"),
        ("uk", "м'яч і *сім'я*", "м’яч і сім’я"),
        ("ja", "彼は'蜂'と'Bee'とcafé's", "彼は『蜂』と『Bee』とcafé’s"),
        ("ko", '"비"가\n온다', "“비”가\n온다"),
    ],
)
def test_quotation_marks_and_spaces(tag, typed, expected):
    with speaking(conventions(tag)):
        html = dialect().renderInline(typed, {"start": Place(DOCS, 1)})
    assert unescape(re.sub("<[^>]*>", "", html)) == spaces(expected)


def test_a_citation_ends_a_phrase():
    with speaking(conventions("fr")):
        (line,) = dialect().parseInline("'Oui' [@a] Non ?[@a]", {"start": Place(DOCS, 1)})
    words = [token.content for token in line.children if token.type == "text"]
    assert words == ["“Oui”", " Non\u202f?"]


def test_pages_of_one_course_share_files_and_keep_their_languages(write_site):
    chapter = '# Pourquoi ?\n\n[a](#pourquoi-) {{ HALF }} "{{ 30500:, }}"\n\n:: figure half\n'
    folder = write_site(
        files={
            "site.toml": 'title = "T"\npages = ["index", "de", "fr"]\n[words]\nPrint = "Paper"\n'
            '[words.de]\n"Copy a link" = "Verweis"\n[words.de-AT]\n"Dark theme" = "Finster"',
            "one/chapter.md": "---\ndraft: true\n---",
            "shared.py": BAKED,
            "footer.md": '"End"',
            "index/page.md": chapter,
            "de/page.md": "\ufeff\r\n---\r\nLanguage: de_at\r\n---\r\n" + chapter,
            "fr/page.md": '---\nlabel: Partie "un"\n---\n' + chapter,
            "fr/site.toml": 'language = "fr"',
        }
    )
    pages = pages_in(folder)
    expected = {
        "index": [
            'lang="en"',
            ">0.5<",
            "of 30,500<",
            "“End”",
            "A “half”",
            ">Paper<",
            ">Copy a link<",
        ],
        "de": [
            'lang="de-at"',
            ">0,5<",
            "of 30.500<",
            "„End“",
            "A „half“",
            ">Drucken<",
            ">Verweis<",
            ">Finster<",
        ],
        "fr": [">30~500<", "of 30~500<", "«~End~»", "Partie «~un~»", "Pourquoi~?", ">Imprimer<"],
    }
    for name, pieces in expected.items():
        assert [each for each in pieces if spaces(each) not in pages[name]] == []
    assert ">0.5<" not in pages["de"]
    assert 'id="pourquoi-"' in pages["fr"]


def test_a_change_of_language_alone_redraws_everything(write_site):
    python = "\n@figure(alt='a')\ndef half():\n    return marks.stat(0.5)\n"
    english = assemble(read_site(write_site(":: figure half", python)), quickly=True)
    site = read_site(write_site("---\nlanguage: de\n---\n:: figure half", python))
    assert ">0.5<" in english.hosted_page()
    assert ">0,5<" in assemble(site, quickly=True, earlier=english.python).hosted_page()


@pytest.mark.parametrize(
    ("files", "error"),
    [
        (
            {"two/a.md": "---\nlanguage: de\n---"},
            r"two.a\.md:2: a page has one language.*chapter\.md",
        ),
        ({"footer.md": "---\nlanguage: de\n---"}, r"footer\.md:2: a page has one language"),
        ({"one/chapter.md": "---\n\nlanguage: German\n---"}, r"chapter\.md:3: .*must be a tag"),
        ({"one/chapter.md": "---\nlanguage: [de]\n---"}, r"chapter\.md:2: .*must be a tag"),
        ({"site.toml": 'title = "T"\n[words.fr]\nUndoo = "a"'}, r"toml:3: .*did you mean 'Undo'"),
        ({"site.toml": 'title = "T"\n[words.German]\nUndo = "a"'}, r"toml:2: .*must be a tag"),
        (
            {"site.toml": 'title = "T"\n[words]\n"Showing {name}." = "{nom}"'},
            r"toml:3: .*no blank \{nom\}",
        ),
    ],
)
def test_mistakes(render, files, error):
    with pytest.raises(BuildError, match=error):
        render(files=files)


def test_an_unknown_language_is_english_with_a_note(render, capsys):
    assert ">30,500.5<" in render("---\nlanguage: qab\n---\n{{ 30500.5:, }}")
    assert re.search(r"chapter\.md:2: 'qab' is no language", capsys.readouterr().err)


def test_words_may_leave_their_blanks_where_english_has_them(render):
    settings = 'title = "T"\nlanguage = "it"\n[words]\n"Link to this step" = "Link al passo"'
    page = render("::: step square\n## Uno\n:::", files={"site.toml": settings})
    assert 'aria-label="Link al passo: Uno"' in page
    assert "Made with Unroll." in page


@pytest.mark.parametrize("path", sorted(SHIPPED.iterdir()), ids=lambda path: path.stem)
def test_each_language_has_every_word_with_the_same_blanks(path):
    words = tomllib.loads(path.read_text(encoding="utf-8"))
    assert set(words) == set(standard_words())
    for english, own in words.items():
        assert sorted(BLANK.findall(own)) == sorted(BLANK.findall(english)), english
    assert [each for each in shipped_words(path.stem).values() if '"' in each] == []


@pytest.mark.parametrize(
    ("tag", "english", "expected"),
    [
        ("pt-BR", "Undo", "Desfazer"),
        ("es-419", "Undo", "Deshacer"),
        ("de-CH", "Close", "Schliessen"),
        (
            "de-CH",
            "It has two columns called “{name}”.",
            "Die Datei hat zwei Spalten namens «{name}».",
        ),
        ("fr", "Lowest: {number}", "Minimum\u00a0: {number}"),
        ("zh-Hans", "Print", "打印"),
        ("zh-SG", "Print", "打印"),
        ("zh-TW", "Print", "列印"),
        ("zh-HK", "Print", "列印"),
        ("it", "Print", "Print"),
    ],
)
def test_the_command_prints_a_table_to_paste(tag, english, expected, capsys):
    assert main(["words", tag]) == 0
    words = tomllib.loads(capsys.readouterr().out)["words"][tag]
    assert list(words) == standard_words()
    assert words[english] == expected


def test_what_the_command_prints_changes_nothing_when_pasted(render, capsys):
    main(["words", "fr"])
    settings, table = 'title = "T"\nlanguage = "fr"\n', capsys.readouterr().out
    assert render(files={"site.toml": settings + table}) == render(files={"site.toml": settings})


def test_no_mark_says_anything_in_english():
    """Of every example in the manual's gallery."""
    code, names = (
        python_of((DOCS / "marks.md").read_text(encoding="utf-8")),
        {"__name__": "gallery"},
    )
    nodes = ast.walk(ast.parse(code))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    with speaking(conventions("uk")._replace(words=dict.fromkeys(said_by_python(), "ж"))):
        exec(code, names)
        graph = Graph(
            {n: it for n, it in names.items() if isinstance(it, Figure | Input)}, on_device=False
        )
        figures = [graph.get(name) for name, each in names.items() if isinstance(each, Figure)]
    html = "".join(each.html for each in figures)
    read = re.findall(r'>([^<]+)| (?:aria-label|alt|title|data-tip|data-says)="([^"]*)', html)
    said, authors = (
        set(
            re.findall(
                "[A-Za-z]{2,}",
                unescape(
                    json.dumps(each, ensure_ascii=False).replace("\\n", " ").replace("\\t", " ")
                ),
            )
        )
        for each in (read, strings)
    )
    assert len(figures) > 30
    assert said - authors == set()
