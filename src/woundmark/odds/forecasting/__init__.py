"""Whole fights, sampled. The rules play them; this adds only tactics, sampling and a report."""
