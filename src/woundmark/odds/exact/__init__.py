"""Exact odds: damage cut into bands by the rules themselves, and the chain of states that a defender goes through."""
