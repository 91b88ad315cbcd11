"""Making and editing creatures, and working out their numbers."""
