import logging
import os
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests themselves run side by side
settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch, caplog):
    """No test sees the user's settings, leaves a thread running, or logs a fault."""
    home = tmp_path_factory.mktemp("home")
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(home / name))
    before = set(threading.enumerate())
    yield
    assert not [t for t in set(threading.enumerate()) - before if not t.daemon]
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture(scope="session")
def shared():
    """The folder of public test files, which is not part of the project."""
    if not os.environ.get("GLYPHSTUDIO_TEST_DATA"):
        pytest.skip("GLYPHSTUDIO_TEST_DATA is not set")
    return Path(os.environ["GLYPHSTUDIO_TEST_DATA"])


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Run a command in a scratch folder, check its exit status, and give what it printed."""
    from glyphstudio.cli import run_command

    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        code = run_command([str(word) for word in words])
        printed = capsys.readouterr()
        assert code == status, printed.err
        return printed.err if status else printed.out

    return run


@pytest.fixture
def undrawn_charts(monkeypatch):
    """A report's charts take seconds to draw, and the commands' own tests look at them."""
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda *_, **__: None)


@pytest.fixture
def few_angles(monkeypatch):
    """The bench's curve of distance by angle, at 3 angles in place of 25."""
    for module in ("compute.hashing.bench", "printing.robustness"):
        monkeypatch.setattr(f"glyphstudio.{module}.ANGLES", np.array([0, 45, 180.0]))
