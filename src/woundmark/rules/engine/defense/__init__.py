"""What a hit costs its target: the target's profile, the three stages, and the choices between them."""
