"""The Markdown dialect, assembled."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from unroll.errors import Place
from unroll.live.language import current
from unroll.source.language.typography import typography_plugin
from unroll.source.markdown.citations import citations_plugin
from unroll.source.markdown.code import highlighted
from unroll.source.markdown.comments import comments_plugin
from unroll.source.markdown.directives import directives_plugin
from unroll.source.markdown.dropped_text import losses_plugin
from unroll.source.markdown.emphasis import emphasis_plugin
from unroll.source.markdown.expressions import expressions_plugin
from unroll.source.markdown.file_names import file_names_plugin
from unroll.source.markdown.indentation import indentation_plugin
from unroll.source.markdown.line_breaks import line_breaks_plugin
from unroll.source.markdown.maths import maths_plugin
from unroll.source.markdown.nesting import nest
from unroll.source.markdown.notes import notes_plugin
from unroll.source.markdown.paragraphs import paragraphs_plugin
from unroll.source.markdown.places import places_plugin
from unroll.source.markdown.tags import tags_plugin


def dialect() -> MarkdownIt:
    options = {"html": False, "typographer": True, "xhtmlOut": False, "highlight": highlighted}
    return (
        MarkdownIt("commonmark", options)
        .enable(["table", "strikethrough", "smartquotes"])
        .use(front_matter_plugin)
        .use(footnote_plugin, inline=False, always_match_refs=True)
        .use(indentation_plugin)
        .use(paragraphs_plugin)
        .use(maths_plugin)
        .use(expressions_plugin)
        .use(directives_plugin)
        .use(citations_plugin)
        .use(comments_plugin)
        .use(emphasis_plugin)
        .use(file_names_plugin)
        .use(line_breaks_plugin)
        .use(typography_plugin)
        .use(tags_plugin)
        .use(notes_plugin)
        .use(losses_plugin)
        .use(places_plugin)
    )


_PARSER = dialect()


def parse(text: str, start: Place) -> list[Token]:
    """`start` is where the text's first line stands. Quotation marks follow the page's language."""
    return nest(_PARSER.parse(text, {"start": start}))


def parse_inline(text: str, start: Place) -> list[Token]:
    return _parsed_inline(text, start, current().tag)


@lru_cache(maxsize=4096)
def _parsed_inline(text: str, start: Place, _language: str) -> list[Token]:
    return nest(_PARSER.parseInline(text, {"start": start}))
