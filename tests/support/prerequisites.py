"""What happens to a test that lacks a program or a file."""

import os

import pytest


def missing(why):
    """Skips the test and says why. CI must leave nothing out, so there the test fails."""
    if os.environ.get("CI") == "true":
        pytest.fail(why)
    pytest.skip(why)
