"""No background task dies unseen."""

import asyncio

import pytest
from structlog.testing import capture_logs

from stoneage.observability import health, tasks
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def logged(monkeypatch):
    monkeypatch.setattr(health, "_failures", {})
    monkeypatch.setattr(tasks, "FIRST_PAUSE_SECONDS", 0.001)
    monkeypatch.setattr(tasks, "LONGEST_PAUSE_SECONDS", 0.001)
    with capture_logs() as lines:
        yield lines


@pytest.mark.parametrize("error", [OSError("disk"), asyncio.CancelledError()])
async def test_a_task_that_fails_is_logged_and_started_again(logged, error):
    errors = [error, error]

    async def run():
        if errors:
            raise errors.pop()

    await tasks.supervise("audit", "sweep", run)
    assert [(line["event"], line["task"]) for line in logged] == [("a task failed", "sweep")] * 2
    assert health.Health().stalled() == []


async def test_a_task_that_is_cancelled_stays_ended(logged):
    started = asyncio.Event()

    async def run():
        started.set()
        await asyncio.Event().wait()

    task = tasks.supervise("audit", "sweep", run)
    await started.wait()
    task.cancel()
    await asyncio.wait([task])
    assert (task.cancelled(), logged) == (True, [])


async def test_a_task_that_only_fails_fails_the_probes_until_it_recovers(monkeypatch):
    monkeypatch.setattr(health, "STALLED_SECONDS", 0.01)
    probes, mended = health.Health(), False

    async def run():
        assert mended

    task = tasks.supervise("audit", "sweep", run)
    assert await eventually(probes.stalled) == [("audit", "sweep")]
    mended = True
    await task
    monkeypatch.setattr(health, "RECOVERED_SECONDS", 0.01)
    await eventually(lambda: not probes.stalled())


async def test_work_that_is_done_once_has_its_failure_logged(logged):
    async def work():
        raise ValueError("no")

    await asyncio.wait([tasks.spawn("webhooks", "outbox", work())])
    assert [line["error"] for line in logged] == ["ValueError: no"]
