"""Which language a page is in, and all that follows from it."""

from unroll.live.language import Language
from unroll.source.language.cldr import conventions, lineage
from unroll.source.language.typography import typeset
from unroll.source.language.words import own_words, said_by_python, shipped_words
from unroll.source.site import Site


def language_of(site: Site) -> Language:
    """As its Python is told it, in the build and in the browser."""
    words = words_of(site)
    said = (
        {english: words[english] for english in sorted(words.keys() & said_by_python())}
        if words
        else {}
    )
    return conventions(site.settings.language)._replace(words=said)


def words_of(site: Site) -> dict[str, str]:
    """By their English, wherever they are other than that."""
    tag, own = site.settings.language, dict[str, str]()
    for file in filter(None, (site.file.beneath, site.file)):
        is_for_page = file is site.file and file.beneath is not None
        own |= own_words(file, tag, with_plain=is_for_page or _has_main_language(site))
    words = {
        **shipped_words(tag),
        **{k: typeset(each, conventions(tag)) for k, each in own.items()},
    }
    return {english: each for english, each in words.items() if each != english}


def _has_main_language(site: Site) -> bool:
    """A course's `[words]` must not turn up on a page in another of its languages."""
    if not site.course:
        return True
    spoken = {lineage(page.language)[-1] for page in site.course.pages if page.chapters}
    return (
        len(spoken) == 1 or lineage(site.settings.language)[-1] == lineage(site.course.language)[-1]
    )
