"""What every command shares: the campaign, its rules, and `--json`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from woundmark.campaign import Campaign
from woundmark.campaign.commands import Command
from woundmark.campaign.storage.database import exists
from woundmark.cli import output
from woundmark.rules import Ruleset, games
from woundmark.rules.ruleset import house_rules, ruleset


class Session:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.json = False
        self.playing = False
        self._campaign: Campaign | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._campaign:
            self._campaign.close()

    def on_copy(self, copy: Campaign) -> "Session":
        """As at the prompt, its commands cannot name another campaign."""
        session = Session(self.path)
        session.playing, session._campaign = True, copy
        return session

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.path)
            if notice := self._campaign.take_notice():
                output.notice(notice)
        return self._campaign

    @property
    def has_campaign(self) -> bool:
        return exists(self.path)

    @property
    def rules(self) -> Ruleset:
        """The campaign's, or those that a new one would get."""
        return self.campaign.rules if self.has_campaign else ruleset(games.DEFAULT)

    @property
    def can_ask(self) -> bool:
        return not self.json and output.is_interactive()

    @property
    def prefix(self) -> str:
        """What is typed before a command's name."""
        return "" if self.playing else "woundmark "

    def rules_from(self, source: str) -> Ruleset:
        """A game's name, or a file of house rules, which are for the campaign's game unless they name one."""
        text = house_rules_text(source)
        return ruleset(games.named(source).name) if text is None else house_rules(text, game=self.rules.game)

    def create(self, source: str, *, massive: bool = False) -> Ruleset:
        """Start a campaign of a game, or of a file's house rules."""
        rules = starting_rules(source)
        rules = replace(rules, massive="all") if massive else rules
        Campaign.create(self.path, rules).close()
        return rules

    def start(self, first: Command | None = None) -> None:
        """Create the campaign if it is missing, unless the first command would be refused."""
        if not self.has_campaign:
            rules = self.rules
            if first:
                with Campaign.create(None, rules) as trial:
                    trial.preview(first)
            self._campaign = Campaign.create(self.path, rules, exist_ok=True)
            output.notice(f"Started a {rules.game} campaign in {self.path}.")

    def show(self, value: Callable[[], dict[str, Any]], text: Callable[[], object]) -> None:
        """Print one or the other. `text` prints for itself."""
        if self.json:
            output.say_json(value())
        else:
            text()


def starting_rules(source: str) -> Ruleset:
    """For a new campaign: a game's name, or a file of house rules."""
    text = house_rules_text(source)
    return ruleset(games.named(source).name) if text is None else house_rules(text, game=games.DEFAULT)


def names_rules(source: str) -> bool:
    """Whether it is a game's name, or is meant as a file's."""
    return source.casefold() in games.names() or bool(re.search(r"[./\\]", source)) or exists(source)


def house_rules_text(source: str) -> str | None:
    """None if `source` is meant as a game's name."""
    if source.casefold() in games.names() or not names_rules(source):
        return None
    from woundmark import files, limits

    return files.decode(files.read_bytes(files.typed_path(source), limits.HOUSE_RULES_BYTES), source)
