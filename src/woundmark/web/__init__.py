"""The table page and the HTTP API. They send the command line's commands, and hold no rule of their own."""

from woundmark.web.demo import demo_campaign
from woundmark.web.server import Links, run

__all__ = ["Links", "demo_campaign", "run"]
