import json
import shlex
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import woundmark
from woundmark.cli.app import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
# A shell makes a background job ignore Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """A compiled module is imported in place of its source, so an edit since the build would go untested."""
    for library in Path(woundmark.__file__).parent.rglob("*.so"):
        source = library.with_name(library.name.partition(".")[0] + ".py")
        if source.exists() and source.stat().st_mtime > library.stat().st_mtime:
            pytest.exit(f"{source.name} is newer than its build. Run scripts/test, which builds it again.", 2)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test touches the user's campaign or state."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    for name in ("WOUNDMARK_CAMPAIGN", "COLUMNS", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def no_bytecode(monkeypatch):
    """For a child with a limit on its files' size: Python would keep a .pyc that was cut short, and fail ever after."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


class Cli:
    """The command line, in this process."""

    def run(self, line, input=None):
        return CliRunner().invoke(app, shlex.split(line), input=input, catch_exceptions=False, prog_name="woundmark")

    def __call__(self, *lines, input=None):
        """Run lines that must succeed, and return the last one's text."""
        for line in lines:
            result = self.run(line, input)
            assert result.exit_code == 0, f"{line}: {result.stderr}"
        return result.stdout

    def json(self, line, input=None):
        return json.loads(self(f"{line} --json", input=input))

    def refused(self, line, input=None):
        """Run a line that must fail and change nothing, and return its message."""
        before = [self.run(f"{name} --json").stdout for name in ("status", "library", "log")]
        result = self.run(line, input)
        assert result.exit_code != 0, f"{line} was accepted: {result.stdout}"
        assert [self.run(f"{name} --json").stdout for name in ("status", "library", "log")] == before
        return result.stderr


@pytest.fixture
def cli():
    return Cli()
