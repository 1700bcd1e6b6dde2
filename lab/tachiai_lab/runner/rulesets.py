"""The rulesets that a playtest compares, each under a name of its own."""

from typing import Final

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_list, read_object, read_text
from tachiai_shared.words import LANGUAGES

MAX_RULESETS: Final = 24
#: For each ruleset.
MAX_WARNINGS: Final = 50
MAX_WARNING_LENGTH: Final = 2000

Reference = str | Json


def read_rulesets(game: Game, rulesets: object, proposals: bool) -> dict[str, Reference]:
    """The checked rulesets by name; `proposals` adds each variant of the first."""
    found: dict[str, Reference] = {}
    for place, ruleset in enumerate(read_list(rulesets, "rulesets", MAX_RULESETS, 1)):
        reference = _checked(game, ruleset, place)
        # A custom ruleset's variants leave no trace in its own name.
        variants = ruleset.get("variants", []) if isinstance(ruleset, dict) else []
        name = "+".join([ruleset_name(reference), *variants])
        found[_unused(name, found)] = reference
    if proposals:
        name, first = next(iter(found.items()))
        for variant in game.variants:
            found.setdefault(f"{name}+{variant}", _varied(game, first, variant))
    return found


def read_warnings(warnings: object, names: list[str]) -> list[Json]:
    """From a list for each of the first rulesets, one list whose entries name their ruleset."""
    found = []
    lists = read_list([] if warnings is None else warnings, "warnings", len(names))
    for place, listed in enumerate(lists):
        for index, warning in enumerate(read_list(listed, f"warnings.{place}", MAX_WARNINGS)):
            field = f"warnings.{place}.{index}"
            texts = read_object(warning, field, LANGUAGES)
            for lang in LANGUAGES:
                read_text(texts[lang], f"{field}.{lang}", MAX_WARNING_LENGTH)
            found.append({"ruleset": names[place]} | texts)
    return found


def usual_under_test(game: Game, names: list[str], own: list[str]) -> str:
    """Returns the ruleset that a playtest is about, where it was not told.

    A designer's `own` go before the built-in ones. Of two, it is the second, and of more, the last
    that is no variant of another.
    """
    first, *others = own or names
    versions = [
        name
        for name in others
        if name not in game.variants and not any(name.startswith(f"{base}+") for base in names)
    ]
    return [first, *(others if len(names) == 2 else versions)][-1]


def ruleset_name(reference: Reference) -> str:
    return reference if isinstance(reference, str) else reference["name"]


def _checked(game: Game, ruleset: object, place: int) -> Reference:
    try:
        return game.ruleset_reference(ruleset)
    except InvalidInput as error:
        field = f"rulesets.{place}{error.field.removeprefix('ruleset')}"
        raise InvalidInput(field, error.message) from None


def _varied(game: Game, base: Reference, variant: str) -> Reference:
    varied = f"{base}+{variant}" if isinstance(base, str) else base | {"variants": [variant]}
    try:
        return game.ruleset_reference(varied)
    except InvalidInput as error:
        message = f"{variant} does not fit the first ruleset, so name the others one by one."
        raise InvalidInput("proposals", f"{message} {error}") from None


def _unused(name: str, taken: dict[str, Reference]) -> str:
    candidates = (name, *(f"{name} ({count})" for count in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)
