"""Rests, levels, the ends of rounds and scenes, and values set by hand."""
