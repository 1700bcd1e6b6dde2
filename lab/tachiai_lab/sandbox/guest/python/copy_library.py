"""The first step of a build: copies out the modules that componentize-py keeps inside itself."""

from pathlib import Path
from zipfile import ZipFile

with ZipFile("/0/copied.zip", "w", strict_timestamps=False) as copied:
    for root in map(Path, ("/python", "/world", "/bundled")):
        for file in root.rglob("*.py"):
            copied.write(file, file.relative_to(root))
# No component is wanted from this step.
raise RuntimeError("The library is copied.")
