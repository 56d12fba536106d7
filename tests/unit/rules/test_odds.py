from stoneage.views.odds import add_up, expected_yield


def test_a_yield_between_two_tenths_is_shown_as_in_the_first_release_on_every_python():
    assert round(expected_yield("food", 6), 1) == 10.3


def test_terms_are_added_from_left_to_right_on_every_python():
    assert add_up([0.1] * 10) == 0.9999999999999999
