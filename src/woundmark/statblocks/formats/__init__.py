"""Each reader only turns a file into records."""
