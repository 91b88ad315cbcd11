"""Preparing fights: stock parties, suggested encounters, and what an adversary is worth."""
