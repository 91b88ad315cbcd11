"""Abilities as a fight plays them. Their text and numbers are read once, here, and never again in a fight."""
