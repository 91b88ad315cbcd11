"""What the command and the page both ask, so that they cannot disagree."""
