"""The report as one HTML page, which needs no script and fetches nothing."""

from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from stoneage.referee.page import english, german
from stoneage.referee.page.markup import Language, h
from stoneage.referee.page.sections import Sections
from stoneage.views.offers import Json

LANGUAGES = (
    Language("en", "English", english.WORDS, ".", ","),
    Language("de", "Deutsch", german.WORDS, ",", "."),
)
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(report: Json) -> str:
    """In ASCII, so that it reads the same wherever it is piped. It holds both languages."""
    head = h(
        "head",
        h("meta", charset="utf-8"),
        h("meta", name="viewport", content="width=device-width, initial-scale=1"),
        h("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        h("title", " / ".join(language.words["title"] for language in LANGUAGES)),
        h("style", files(__name__).joinpath("page.css").read_text("ascii")),
    )
    switch = h("div", *map(_switch, LANGUAGES), role="radiogroup", aria_label="Language / Sprache")
    versions = [h("div", *Sections(report, each).all(), lang=each.code) for each in LANGUAGES]
    root = h("html", head, h("body", h("header", switch), h("main", *versions)), lang="en")
    markup: bytes = tostring(root, "us-ascii", "html")
    return "<!doctype html>\n" + markup.decode()


def _switch(language: Language) -> Element:
    button = h("input", type="radio", name="language", id=language.code)
    if language is LANGUAGES[0]:
        button.set("checked", "")
    return h("label", button, language.name, lang=language.code)
