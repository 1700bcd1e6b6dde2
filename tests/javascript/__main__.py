"""Biome and `tsc --checkJs`, on every JavaScript file that `unchecked.txt` does not list.

`--fix` lets Biome format the files, and mend what it safely can.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).parents[2] / "node_modules" / ".bin"
UNCHECKED = Path("tests/javascript/unchecked.txt")
_ONLY_OURS = ("--listFilesOnly", "--noResolve", "--noLib")


def tsc(*options):
    command = [TOOLS / "tsc", "--pretty", "false", *options]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)


def files_to_check(unchecked):
    """Those that tsconfig.json takes in."""
    paths = (Path(line) for line in tsc(*_ONLY_OURS).stdout.splitlines())
    names = (os.path.relpath(path) for path in paths if "node_modules" not in path.parts)
    return [name for name in names if name not in unchecked]


def type_errors(unchecked):
    """tsc cannot leave out a file that another imports, so its errors there are dropped."""
    done = tsc()
    errors = re.findall(r"^\S.*\n(?:[ \t].*\n)*", done.stdout, re.MULTILINE)
    if done.returncode and not errors:
        return [f"tsc failed with status {done.returncode}.\n"]
    return [error for error in errors if error.partition("(")[0] not in unchecked]


def check(fix):
    """Returns whether all is well in the current folder."""
    unchecked = {line for line in UNCHECKED.read_text().splitlines() if not line.startswith("#")}
    errors = [
        f"{name} is gone: take it off {UNCHECKED}.\n"
        for name in sorted(unchecked)
        if not Path(name).exists()
    ]
    files = files_to_check(unchecked)
    biome = [TOOLS / "biome", "check", "--error-on-warnings", *(["--write"] if fix else [])]
    is_clean = not files or subprocess.call([*biome, *files]) == 0
    errors += type_errors(unchecked)
    print(*errors, f"JavaScript: {len(files)} files checked.", sep="")
    return is_clean and not errors


if __name__ == "__main__":
    if shutil.which("node") and TOOLS.is_dir():
        sys.exit(not check(fix="--fix" in sys.argv))
    lack = "they need Node and npm, and then `make install`"
    if os.environ.get("CI"):
        sys.exit(f"The JavaScript checks must run in CI: {lack}.")
    print(f"Skipped the JavaScript checks: {lack}.")
