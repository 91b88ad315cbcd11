"""`python -m woundmark`."""

from woundmark.cli import main

main()
