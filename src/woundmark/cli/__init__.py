"""The `woundmark` command."""

from woundmark.cli.app import main

__all__ = ["main"]
