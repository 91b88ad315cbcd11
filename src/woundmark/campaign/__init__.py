"""A campaign: commands, history, undo, who may see and do what, and the SQLite file."""

from woundmark.campaign import commands
from woundmark.campaign.access import Player
from woundmark.campaign.campaign import Campaign
from woundmark.campaign.entries import Entry, Event

__all__ = ["Campaign", "Entry", "Event", "Player", "commands"]
