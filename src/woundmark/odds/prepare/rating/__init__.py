"""What an adversary is worth, and which of its numbers are unusual."""

from woundmark.odds.prepare.rating.unusual import Unusual
from woundmark.odds.prepare.rating.worth import FeatureWorth, Rating, rate

__all__ = ["FeatureWorth", "Rating", "Unusual", "rate"]
