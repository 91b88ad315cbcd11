"""A character from the names of its options, however its tool writes them."""

from woundmark.statblocks.characters.building import build, with_vault
from woundmark.statblocks.characters.choices import choices_of
from woundmark.statblocks.characters.tidying import tidied

__all__ = ["build", "choices_of", "tidied", "with_vault"]
