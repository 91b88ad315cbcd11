"""What changes while a fight is played."""
