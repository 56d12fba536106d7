"""`make run` on other machines than this one: which Python it takes, and that nothing compiles."""

import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from tests.support.paths import ROOT

MACHINES = [
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
]
# This Python, claiming to be another. Asked to make an environment, it says who was asked.
PRETENDER = """#!/bin/sh
test "$1" = -c || {{ echo "$0 $*"; exit; }}
exec "{python}" -c "import sys; {pretence}; exec(sys.argv[1])" "$2"
"""
SUITABLE = "sys.version_info = (3, 13, 0)"
TOO_NEW = "sys.version_info = (3, 15, 0)"
UNSUITABLE = {
    "too new": TOO_NEW,
    "too old": "sys.version_info = (3, 10, 0)",
    "free-threaded": "sys.abiflags = 't'",
    "another implementation": "sys.implementation.name = 'pypy'",
    "no ensurepip": "sys.modules['ensurepip'] = None",
}


def pretender(path, pretence):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PRETENDER.format(python=sys.executable, pretence=pretence))
    path.chmod(0o755)
    return path


def make(folder, pythons, *words):
    """With nothing on PATH but the folders of these Pythons."""
    command = [shutil.which("make"), f"VENV={folder}/venv", *words]
    env = {"PATH": ":".join(str(python.parent) for python in pythons)}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("flaw", "name"), [("too new", "python3.13"), *[(flaw, "python3") for flaw in UNSUITABLE]]
)
def test_a_python_that_cannot_install_the_lock_is_passed_over(tmp_path, flaw, name):
    first = pretender(tmp_path / "first/python3", UNSUITABLE[flaw])
    second = pretender(tmp_path / "with a space" / name, SUITABLE)
    done = make(tmp_path, [first, second], f"{tmp_path}/venv/bin/pip")
    assert done.stdout == f"{second} -m venv {tmp_path}/venv\n", done.stderr


@pytest.mark.parametrize("named", [False, True], ids=["on PATH", "named"])
def test_with_no_other_python_it_says_which_is_needed(tmp_path, named):
    python = pretender(tmp_path / "bin/python3", TOO_NEW)
    done = make(tmp_path, [python], "run", *[f"PYTHON={python}"] * named)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Python 3.11 to 3.14 is needed")


def test_an_environment_made_with_such_a_python_is_named(tmp_path):
    python = pretender(tmp_path / "venv/bin/python", TOO_NEW)
    python.with_name("pip").touch()
    done = make(tmp_path, [python], "run")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{tmp_path}/venv has another: delete that folder" in done.stderr


def test_every_locked_package_has_a_wheel_for_each_machine_and_the_oldest_and_newest_python(
    tmp_path,
):
    def complaint(machine, python):
        command = [find_uv_bin(), "pip", "install", "--dry-run", "--no-deps", "--only-binary=:all:"]
        command += ["--python", sys.executable, "--target", tmp_path / f"{machine}-{python}"]
        command += ["--python-platform", machine, "--python-version", python]
        command += ["--requirements", ROOT / "requirements-dev.lock"]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stderr if done.returncode else None

    pairs = [(machine, python) for machine in MACHINES for python in ("3.11", "3.14")]
    with ThreadPoolExecutor(len(MACHINES)) as pool:
        asked = {pair: pool.submit(complaint, *pair) for pair in pairs}
    assert {pair: each.result() for pair, each in asked.items() if each.result()} == {}


def test_no_library_is_taken_past_its_first_stable_version_unseen():
    """`pip install .` has no lock, and a 1.0 is where a library changes its interface."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = map(Requirement, project["dependencies"])
    young = [each for each in wanted if ">=0." in str(each.specifier)]
    assert "httpx" in [each.name for each in young]
    assert [each.name for each in young if each.specifier.contains("1.0")] == []
