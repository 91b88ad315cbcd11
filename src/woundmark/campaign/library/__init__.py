"""The library of creatures, and the encounters that are made from it."""
