"""Values only: scenes, creatures, abilities, hits and steps."""
