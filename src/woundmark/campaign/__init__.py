"""A table's stored state, the commands that change it, and their history."""

from woundmark.campaign import commands
from woundmark.campaign.backups import restore
from woundmark.campaign.campaign import Campaign
from woundmark.campaign.entries import Entry, Event
from woundmark.campaign.needs import Usable
from woundmark.campaign.players.permissions import Player

__all__ = ["Campaign", "Entry", "Event", "Player", "Usable", "commands", "restore"]
