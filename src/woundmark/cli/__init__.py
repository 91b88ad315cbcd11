"""The `woundmark` command."""

import sys


def main() -> None:
    try:
        from woundmark.cli.app import run  # here, so that Ctrl-C while it loads is caught too

        run()
    except KeyboardInterrupt:
        sys.exit(130)
