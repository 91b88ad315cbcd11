"""The manual's examples are real."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from woundmark import house_rules
from woundmark.cli.app import MODULES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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
    [toml] = blocks(ROOT / "docs/features.md", "toml")
    tinker = house_rules(toml).character("Tess", "tinker", armor="bone mail", features=["bark"])
    assert (str(tinker.thresholds), tinker.evasion) == ("8/15", 10)


def test_every_command_is_documented():
    manual = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    assert [name for name in MODULES if not re.search(rf"`{name}[ `]", manual)] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_example_bot():
    said = "odds ogre brak\nhit brak 16\nodds brak ogre\nhello\n"
    bot = [sys.executable, "-X", "utf8", ROOT / "examples/bot.py"]
    odds, hit, refusal, usage = subprocess.check_output(bot, input=said, encoding="utf-8").splitlines()
    assert re.fullmatch(r"5\d\.\d% that Brak is down within 8 attacks\.", odds)
    assert "Armor Slot → major → 2 HP. 5 of 7 HP left" in hit
    assert refusal.startswith("Brak has no attack") and usage.startswith("Say")
