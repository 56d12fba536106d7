from stoneage.proof.tables import table


def test_columns_line_up_by_the_width_of_their_characters():
    assert table(["name", "score"], [["石器", 7], ["Ada", -120]], left={0}) == [
        "name  score",
        "石器      7",
        "Ada    -120",
    ]


def test_a_cell_stays_as_it_is_whatever_the_terminal(monkeypatch):
    for name, value in {"COLUMNS": "10", "FORCE_COLOR": "1", "TERM": "dumb"}.items():
        monkeypatch.setenv(name, value)
    names = ["[red]Ada[/] :smile: [/nothing]", "very long " * 50 + "name"]
    assert table(["name"], [[name] for name in names], left={0}) == ["name", *names]


def test_control_characters_are_shown_and_not_obeyed():
    assert table(["name"], [["a\x1b[2J\nb"]], left={0}) == ["name", r"a\x1b[2J\nb"]
