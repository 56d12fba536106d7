"""What an account may be called. It is stricter than a guest's name, since it stands in a URL."""

import unicodedata

import regex

LONGEST = 40

_NAME = regex.compile(r"[\p{L}\p{N}](?:[\p{L}\p{N} _.'-]|(?<!\p{M}{3})\p{M})*")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def account_name(typed: str) -> str:
    """The name as it is stored. Raises ValueError with the rule that it breaks."""
    # Phones type a curly apostrophe.
    name = " ".join(unicodedata.normalize("NFKC", typed).replace("’", "'").split())
    if not 1 <= len(name) <= LONGEST:
        raise ValueError(f"a name has 1 to {LONGEST} characters")
    if not _NAME.fullmatch(name) or _UNSEEN.search(name):
        raise ValueError(
            "a name starts with a letter or a digit, and has only those, spaces and _ . ' -"
        )
    return name
