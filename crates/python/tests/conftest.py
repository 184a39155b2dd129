"""Tables shared by all tests, and ways to make cubes and to run programs."""

import os
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute()

os.environ["TRIPOLE_TABLES"] = str(TARGET / "tmp" / "tables")


@pytest.fixture
def scrambles():
    """Makes seeded scrambles."""

    def make(count, length=4):
        rng = random.Random(count)
        moves = [face + suffix for face in "URFDLB" for suffix in ["", "2", "'"]]
        return [" ".join(rng.choices(moves, k=length)) for _ in range(count)]

    return make


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a script that has the `tripole` command, in the test's own folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(TARGET / "debug"), prepend=os.pathsep)
    return lambda script: subprocess.run(["sh", "-ec", script], capture_output=True, text=True)


@pytest.fixture
def python():
    """Starts programs in interpreters of their own, and kills those that outlive the test."""
    children = []

    def start(program):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "-u", "-c", textwrap.dedent(program)]
        children.append(subprocess.Popen(command, text=True, **pipes))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.wait()
