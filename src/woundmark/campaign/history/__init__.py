"""Running changes, and running them again for an undo or an amendment."""
