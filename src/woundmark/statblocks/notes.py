"""A printed feature as the text that a creature keeps."""

from woundmark.rules import Note
from woundmark.statblocks.features import PrintedFeature


def note_of(feature: PrintedFeature) -> Note:
    """With the uses and the cost that the file gives apart from the text."""
    said = []
    if uses := feature.uses:
        said.append(f"Uses: {uses.count}{uses.per and f'/{uses.per}'}.")
    if cost := feature.cost:
        prices = [("Spend", cost.fear, "Fear"), ("Mark", cost.stress, "Stress"), ("Spend", cost.hope, "Hope")]
        said += [f"{verb} {amount} {what}." for verb, amount, what in prices if amount and what not in feature.text]
    return Note(feature.heading, " ".join(filter(None, [*said, feature.text])))
