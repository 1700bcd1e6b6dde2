"""Finds the packages, and compiles the engines and the search where a C compiler exists.

A module asks to be compiled with the line `# mypyc: compile`. `TACHIAI_PURE=1` compiles nothing.
"""

import os
import sys
from pathlib import Path
from typing import Any

from setuptools import find_namespace_packages, setup
from setuptools.command.build_ext import build_ext

ROOTS = {
    "tachiai_shared": "shared",
    "tachiai_rules": "services/rules-api",
    "tachiai_matchmaker": "services/matchmaker",
    "tachiai_bots": "services/bots",
    "tachiai": "clients/python",
    "tachiai_web": "clients/web",
    "tachiai_terminal": "clients/terminal",
    "tachiai_lab": "lab",
    "tachiai_operating": "services/operating",
    "tachiai_cli": "cli",
    "tachiai_face_to_face": "games/face-to-face",
    "tachiai_sumo": "games/sumo",
}
MARK = "# mypyc: compile"
C_FLAGS = (
    # Fused multiply-adds round differently from Python, and both builds must play alike.
    "-ffp-contract=off",
    # Without this, a shared library inlines no call between its own functions.
    "-fno-semantic-interposition",
)


class AllOrNothing(build_ext):
    """Each module's extension is a stub that loads the one library, and is harmful without it."""

    def build_extensions(self) -> None:
        super().build_extensions()
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)


def extensions() -> list[Any]:
    # pip runs this file for its metadata too, and translating to C takes a while.
    if os.environ.get("TACHIAI_PURE") == "1" or {"egg_info", "dist_info", "sdist"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    sources = [
        str(path)
        for root in ROOTS.values()
        for path in sorted(Path(root).rglob("*.py"))
        if MARK in path.read_text(encoding="utf-8").splitlines()
    ]
    # The build sees none of the project's dependencies; `make lint` is the real type check.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    os.environ["MYPYPATH"] = os.pathsep.join(ROOTS.values())
    compiled = mypycify(
        [*flags, *sources], opt_level="3", debug_level="0", group_name="tachiai_shared.native"
    )
    for extension in compiled:
        extension.optional = True
        extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
    return compiled


setup(
    packages=[
        package
        for name, root in ROOTS.items()
        for package in find_namespace_packages(root, ["*__pycache__"], [name, f"{name}.*"])
    ],
    package_dir={name: f"{root}/{name}" for name, root in ROOTS.items()},
    package_data={"": ["*"]},
    exclude_package_data={"": ["*.so", "*.pyc"]},
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
)
