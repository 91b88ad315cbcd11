"""Compile the engine and a forecast's inner loop with mypyc, which makes a forecast several times faster.

With no C compiler, or with WOUNDMARK_COMPILE=0, the same source runs as it is. All else is in pyproject.toml.
"""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

sys.path.insert(0, "scripts")
from compiled import remove_libraries, sources


class BuildAllOrNothing(build_ext):
    """The modules share one library, so a part of them is of no use."""

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"woundmark is installed uncompiled, so forecasts will be slower: {error}")
            self.extensions = []
            remove_libraries(Path(self.build_lib))


def extensions():
    if os.environ.get("WOUNDMARK_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    # Only what is compiled must be free of errors, so the libraries of the page and the command need not be here.
    checks = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    found = mypycify([*checks, *map(str, sources())], opt_level="1", debug_level="0", group_name="woundmark.engine")
    if os.name != "nt":
        flags = [
            "-ffp-contract=off",  # so that a seed's fights are the same either way
            "-Wno-misleading-indentation",  # looking for that takes GCC longer than compiling does
        ]
        for extension in found:
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
    return found


remove_libraries(Path("src"))
setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing}, options={"build_ext": {"parallel": 4}})
