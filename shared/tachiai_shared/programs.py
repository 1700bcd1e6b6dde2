"""A program: the source of a bot that runs in the sandbox, on a server or on any machine."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Final

import orjson

from tachiai_shared.games import InvalidInput
from tachiai_shared.games.reading import read_choice, shown

#: The suffixes of each language's code. The first is that of its main file.
CODE_SUFFIXES: Final = {"python": (".py",), "javascript": (".js", ".mjs")}
LANGUAGES: Final = tuple(CODE_SUFFIXES)
DATA_SUFFIXES: Final = (".json", ".txt", ".csv")
MAX_FILES: Final = 32
MAX_SOURCE_BYTES: Final = 256 * 1024
#: How a bot can lose a game by its own failure.
FAULT_KINDS: Final = ("raised", "overran", "exited", "illegal_action")

_FILE_NAME: Final = re.compile(r"(?=.{1,100}$)\w[\w. -]*(/\w[\w. -]*)*")


@dataclass(frozen=True)
class Program:
    language: str
    #: Each file's text by its name, in order of name. Lines end in LF.
    files: dict[str, str]

    @property
    def main(self) -> str:
        return main_file(self.language)

    @property
    def version(self) -> str:
        """Returns a hash of all its files and their names."""
        return sha256(orjson.dumps(self.files)).hexdigest()[:8]


def main_file(language: str) -> str:
    return f"main{CODE_SUFFIXES[language][0]}"


def read_program(language: object, source: object) -> Program:
    """Takes one file's text, or an object of texts by name. It runs none of the code."""
    language = read_choice(language, "language", LANGUAGES)
    main = main_file(language)
    files = {main: source} if isinstance(source, str) else source
    if not isinstance(files, dict):
        raise InvalidInput("source", f"Must be text or an object of files, not {shown(source)}.")
    if len(files) > MAX_FILES:
        raise InvalidInput("source", f"A bot has at most {MAX_FILES} files, not {len(files)}.")
    texts = {name: _read_file(language, name, files[name]) for name in sorted(files)}
    if not texts.get(main, "").strip():
        problem = "is empty" if main in texts else "is missing"
        raise InvalidInput("source", f"{main} {problem}. It must define choose.")
    if (size := sum(len(text.encode()) for text in texts.values())) > MAX_SOURCE_BYTES:
        sizes = f"at most {MAX_SOURCE_BYTES // 1024} KiB, and these have {-(-size // 1024):,} KiB"
        raise InvalidInput("source", f"A bot's files may have {sizes}.")
    return Program(language, texts)


def _read_file(language: str, name: str, text: object) -> str:
    suffixes = CODE_SUFFIXES[language] + DATA_SUFFIXES
    if not _FILE_NAME.fullmatch(name):
        advice = "Use up to 100 letters, digits, dots and hyphens, with / after a folder."
        raise InvalidInput("source", f"{shown(name)} is no name for a file. {advice}")
    if not name.endswith(suffixes):
        raise InvalidInput("source", f"{shown(name)} must end in one of {', '.join(suffixes)}.")
    if not isinstance(text, str) or re.search("[\0\ud800-\udfff]", text):
        raise InvalidInput("source", f"{shown(name)} must be text.")
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
