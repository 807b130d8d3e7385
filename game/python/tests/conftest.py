import json
import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def ring(tmp_path_factory):
    """A track file of about 600 m."""
    places = [(0, 0), (70, 0), (120, -50), (70, -100), (-70, -100), (-120, -50), (-70, 0)]
    road = {"width": 12, "points": [{"x": x, "z": z} for x, z in places]}
    path = tmp_path_factory.mktemp("tracks") / "ring.json"
    path.write_text(json.dumps({"format": 1, "name": "Ring", "road": road}))
    return path


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHICANE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """Runs the `chicane` program, and returns what it printed."""
    if "CHICANE" not in os.environ:
        pytest.skip("set CHICANE to the program's path")

    def run(*args, lines=()):
        text = "\n".join(map(json.dumps, lines))
        call = [os.environ["CHICANE"], *map(str, args)]
        return subprocess.run(call, input=text, text=True, capture_output=True, check=True).stdout

    return run
