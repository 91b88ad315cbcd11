"""The templates, and what they may call."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from woundmark import odds
from woundmark.text import counted
from woundmark.web import blocks, labels, log, moves, refusals
from woundmark.words import abilities, choices, creatures, needs, verdicts
from woundmark.words import odds as odds_words
from woundmark.words.countdowns import countdown_facts
from woundmark.words.taps import taps

_templates = Environment(
    loader=PackageLoader("woundmark.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {
    "words": creatures,
    "ability_words": abilities,
    "choice_words": choices,
    "plain": refusals.plain,
    "without_commands": refusals.without_commands,
    "counted": counted,
    "percent": odds_words.percent,
    "share": verdicts.share,
    "attacks": odds_words.attacks,
    "death_options": odds.death_options,
    "labels": labels,
    "blocks": blocks,
    "moves": moves,
    "needs": needs,
    "log": log,
    "countdown_facts": countdown_facts,
    "taps": taps,
}
_templates.filters |= {"owes": labels.owes, "zip": zip}


def render(template: str, /, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def piece(name: str, /, *values: Any) -> str:
    """One macro of the live pieces, such as `cards.hero`."""
    file, macro = name.split(".")
    return str(getattr(_templates.get_template(f"pieces/{file}.html").module, macro)(*values))
