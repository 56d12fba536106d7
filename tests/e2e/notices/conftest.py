"""One server that sends mail and may push to loopback, with no delays."""

from contextlib import ExitStack

import pytest

from tests.support.notices import PushService
from tests.support.processes import Server


@pytest.fixture(scope="session")
def teller(post, tmp_path_factory):
    settings = {
        "smtp_url": post.url,
        "webhooks_allow_private": "true",
        "notice_delay_seconds": 0,
        "path_prefix": "/stone",
    }
    shared = Server(tmp_path_factory.mktemp("teller"), env=settings).start()
    yield shared
    shared.stop()


@pytest.fixture
def new_browser(teller):
    with ExitStack() as stack:
        yield lambda server=teller, **options: stack.enter_context(
            PushService(server.api, **options)
        )
