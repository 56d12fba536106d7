"""When two names count as one: if they differ only by case, or look alike.

That takes two keys. Greek "Η" looks like "H" and its small letter "η" like "n", so one key for both
would make "h" and "n" the same letter. Keys are stored, so a change here needs a migration.
"""

import unicodedata
from functools import cache

import regex

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\p{Cs}]")
_SEPARATORS = regex.compile(r"[\s_.'\-\N{BRAILLE PATTERN BLANK}]+")


def folded(name: str) -> str:
    """The same for names that differ only by case, by spacing, or by what cannot be seen."""
    seen = " ".join(unicodedata.normalize("NFKC", _UNSEEN.sub("", name)).split())
    return unicodedata.normalize("NFKC", seen.casefold())


def name_key(name: str) -> str:
    """The same for names that look alike. It builds on the skeleton of Unicode's UTS #39."""
    key = unicodedata.normalize("NFKD", _UNSEEN.sub("", name))
    # The second round is for the small letters that the first has made: "M", "m", "rn".
    for _ in range(2):
        key = unicodedata.normalize("NFD", key.translate(_prototypes())).casefold()
    # "I" looks like "l", so "i" must count as it too. A dot above either can hardly be seen.
    key = key.replace("i", "l").replace("l\N{COMBINING DOT ABOVE}", "l")
    return _SEPARATORS.sub(" ", key).strip()


@cache
def _prototypes() -> dict[int, str]:
    """For each confusable character, the text that stands for all that look like it."""
    from confusable_homoglyphs.confusables import confusables_data

    def bare(text: str) -> str:
        return text.replace("\N{LEFT-TO-RIGHT MARK}", "")

    # The library lists each pair both ways round. A prototype is the one that has more partners.
    def rank(text: str) -> tuple[int, int, str]:
        return -len(confusables_data[text]), -len(bare(text)), bare(text)

    return {
        ord(bare(text)): bare(min(text, *(each["c"] for each in partners), key=rank))
        for text, partners in confusables_data.items()
        if len(bare(text)) == 1
    }
