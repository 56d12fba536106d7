"""A new service is a folder and a line: tried with a toy one, in a copy of the source."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.operating import BOTS
from tests.support.paths import ROOT
from tests.support.processes import Server
from tests.support.waiting import until

SUBSCRIPTIONS = """
from stoneage.catalog.routing import Subscription
from stoneage.rules.events import GameEnded

SUBSCRIPTIONS = (Subscription(GameEnded),)
"""
APP = """
from collections.abc import Sequence

from stoneage.messaging.service import Service
from stoneage.store.queues.inbox import StreamEntry, acknowledge


def create(context):
    service = Service(context, "applause")

    @service.on_inbox
    async def applaud(partition: int, entries: Sequence[StreamEntry]) -> None:
        for entry in entries:
            print(f"Bravo, {entry.game}!", flush=True)
        await acknowledge(context.redis, partition, service.name, entries)

    return service
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    """The copy, with the service's folder but not its line. New processes import from there."""
    copy = tmp_path / "source"
    for folder in ("shared", "services", "deploy", "devtools"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns(".env"))
    for file in ("docker-compose.yml", ".importlinter"):
        shutil.copy(ROOT / file, copy)
    service = copy / "services/stoneage/applause"
    service.mkdir()
    for name, text in {"__init__": "", "app": APP, "subscriptions": SUBSCRIPTIONS}.items():
        (service / f"{name}.py").write_text(text)
    monkeypatch.setenv("PYTHONPATH", f"{copy}/shared{os.pathsep}{copy}/services")
    return copy


def add_the_line(source):
    catalog = source / "shared/stoneage/catalog/__init__.py"
    line = '    ServiceEntry("applause"),\n'
    catalog.write_text(catalog.read_text().replace("CATALOG = (\n", f"CATALOG = (\n{line}"))


def run(source, *command):
    return subprocess.run(command, cwd=source, capture_output=True, text=True)


@pytest.mark.parametrize("flags", [(), pytest.param(("--split",), marks=pytest.mark.long)])
def test_it_is_started_hears_of_its_events_and_shows_in_status(source, tmp_path, flags):
    add_the_line(source)
    server = Server(tmp_path, flags).start()
    try:
        game = server.api.create(BOTS)
        game.ended()
        server.wait_for_line(f"Bravo, {game.id}!")

        def shown():
            return json.loads(server.command("status", "--json").stdout)["services"]

        until(lambda: {"name": "applause", "copies": 1, "lag": 0} in shown())
    finally:
        server.stop()


def test_one_command_puts_it_in_every_deploy_file(source):
    add_the_line(source)
    written = run(source, sys.executable, "-m", "devtools.deploy_files").stdout
    files = [ROOT / "docker-compose.yml", *ROOT.glob("deploy/**/*.y*ml")]
    naming_services = {str(f.relative_to(ROOT)) for f in files if "feeding" in f.read_text()}
    assert set(re.findall(r"Wrote (.*)", written)) == naming_services
    for name in naming_services:
        assert "applause" in json.dumps(list(yaml.safe_load_all((source / name).read_text())))


def test_the_linter_asks_for_its_line_and_then_keeps_it_apart_from_the_others(source):
    def lint():
        linter = Path(sys.executable).with_name("lint-imports")
        done = run(source, linter, "--no-cache", "--contract", "layers")
        return done.returncode, " ".join(done.stdout.split())

    status, said = lint()
    assert status == 1
    assert "stoneage.applause is in no layer" in said
    add_the_line(source)
    assert lint()[0] == 0
    (source / "services/stoneage/applause/app.py").write_text("import stoneage.feeding.app")
    status, said = lint()
    assert status == 1
    assert "stoneage.applause may not import stoneage.feeding" in said
