"""What an account may be called, when two names are one, and the host's list of forbidden ones."""

import pytest

from stoneage.database.name_keys import folded, name_key
from stoneage.files.text import UnreadableError
from stoneage.people.forbidden_names import ForbiddenNames
from stoneage.people.names import account_name


def collide(one, other):
    return folded(one) == folded(other) or name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", "aDA"),
        ("Ada", "\N{CYRILLIC CAPITAL LETTER A}da"),
        ("Ben", "\N{CYRILLIC CAPITAL LETTER VE}en"),
        ("helen", "\N{GREEK CAPITAL LETTER ETA}elen"),
        ("ian", "\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}an"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("TOM", "Torn"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\N{ZERO WIDTH SPACE}da\N{HANGUL FILLER}"),
        ("Ada L", "Ada_L."),
        ("Zoë", "Zoe\N{COMBINING DIAERESIS}"),
        ("Straße", "STRASSE"),
        ("Вера", "вера"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Ilker", "İlker"),
    ],
)
def test_names_that_differ_by_case_or_look_alike_are_one(one, other):
    assert collide(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Hana", "Nana"), ("Vera", "Nera"), ("Ada", "Ada2"), ("Müller", "Muller"), ("王明", "王朋")],
)
def test_names_that_people_tell_apart_are_two(one, other):
    assert not collide(one, other)


def test_stored_keys_stay_as_they_are():
    assert [name_key(name) for name in ("Mia O'Neil", "Вера10")] == ["rnla o nell", "bepalo"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("  Ada   L ", "Ada L"), ("O’Neil", "O'Neil"), ("王小明", "王小明"), ("हिन्दी", "हिन्दी")],
)
def test_a_name_is_stored_in_its_plain_form(typed, stored):
    assert account_name(typed) == stored


@pytest.mark.parametrize(
    "typed",
    [" ", ".", "..", "a/b", "a?b", "a#b", "100%", "a\\b", "<b>", "=1", "a\0", "a\u202eb", "\u3164",
     "a" + "\u0334" * 4, "a" * 41, "\ufdfa" * 3],
)  # fmt: skip
def test_a_name_that_would_not_do_in_an_address_or_cannot_be_read_is_refused(typed):
    with pytest.raises(ValueError, match="a name"):
        account_name(typed)


@pytest.mark.parametrize(
    "content",
    [
        b"# Staff\nadmin\n\n*tr\xc3\xb6ll*  # anywhere\nbig chief\n",
        "admin\r\n*tröll*\r\nbig chief".encode("utf-8-sig"),
        "ADMIN \r\n *Tröll*\r\nbig\u00a0chief\r\n".encode("utf-16"),
        '"admin";;\n"*tröll*",big chief\t\n'.encode(),
        '["admin", "*tröll*", "big chief"]'.encode(),
    ],
)
def test_the_forbidden_names_are_read_however_the_file_was_saved(saved, content):
    forbidden = ForbiddenNames.read(saved(content, "names.txt"))
    refused = ["Admin", "ADM1N", "the_admin", "Bergtröller", "Big-Chief Ada"]
    allowed = ["Badminton", "Staff", "big", "anywhere"]
    assert [name for name in refused + allowed if name in forbidden] == refused


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("admin\ntröll".encode("cp1252"), "line 2: this is not UTF-8"),
        (b"admin\nad*min", r"line 2: a \* stands only"),
        (b"*", r"line 1: a \* stands only"),
        (rb"{\rtf1 admin}", "not plain text"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(saved, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        ForbiddenNames.read(saved(content, "names.txt"))
