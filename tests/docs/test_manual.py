"""The manual's examples are real."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from woundmark import house_rules
from woundmark.campaign.commands import AnyCommand
from woundmark.cli.app import MODULES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def as_in_a_clone(own_folder):
    shutil.copytree(ROOT / "examples", "examples")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pages_with("console")
def test_commands_run_and_print_what_is_shown(page, cli):
    for example in re.split(r"^\$ woundmark ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        assert cli(line).startswith(shown), line


@pages_with("pycon")
def test_python_gives_what_is_shown(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


def test_the_house_rules_load():
    [toml] = blocks(ROOT / "docs/house-rules.md", "toml")
    tinker = house_rules(toml).character("Tess", "tinker", armor="bone mail", features=["bark"])
    assert (str(tinker.thresholds), tinker.evasion) == ("8/15", 10)


def test_every_command_is_documented():
    manual = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    assert [name for name in MODULES if not re.search(rf"`{name}[ `]", manual)] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            path = page.parent / (target or page.name)
            assert path.exists(), f"{page.name}: {target}"
            if heading:
                titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8").lower(), re.MULTILINE)
                assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles], page.name


def test_every_library_command_is_documented():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [each.__name__ for each in get_args(AnyCommand) if f"`{each.__name__}`" not in manual] == []


def test_the_example_bot_plays_a_fight_to_its_end():
    told = subprocess.check_output([sys.executable, "-X", "utf8", "examples/bot.py", "1"], encoding="utf-8")
    assert told.startswith("The party wins")
    assert "Kiln Toad uses Belch on Brak, Oda." in told
    assert "→ Armor Slot →" in told
    assert told.endswith("Kiln Toad is defeated.\nThe party wins.\n")
