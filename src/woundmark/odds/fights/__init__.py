"""Whole fights, sampled with NumPy over state tables that come from the rules."""
