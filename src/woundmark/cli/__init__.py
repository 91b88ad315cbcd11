"""The `woundmark` command."""

import gc
import sys


def main() -> None:
    # Searching freshly loaded modules for garbage, as they load and again at exit, would be a tenth of a `hit`.
    gc.set_threshold(100_000)
    try:
        from woundmark.cli.app import run  # here, so that Ctrl-C while it loads is caught too

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()
