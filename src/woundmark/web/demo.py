"""A throw-away campaign, with an invented party and foes."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import msgspec

from woundmark.campaign import Campaign
from woundmark.campaign.commands import ANY_COMMAND
from woundmark.rules import Ruleset


@contextmanager
def demo_campaign(rules: Ruleset) -> Iterator[Path]:
    script = files("woundmark.web").joinpath("demo.toml").read_bytes()
    with tempfile.TemporaryDirectory(prefix="woundmark-") as folder:
        with Campaign.create(path := Path(folder, "demo.woundmark"), rules) as campaign:
            for command in msgspec.toml.decode(script).get(rules.game, []):
                campaign.execute(msgspec.convert(command, ANY_COMMAND))
        yield path
