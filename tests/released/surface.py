"""Prints the Python names, commands, flags and settings of whichever tachiai this Python has.

It imports nothing from the tests, so that a release's own interpreter can run it.
"""

import inspect
import json
from importlib import import_module

import typer

import tachiai
from tachiai_cli.main import COMMANDS
from tachiai_shared.settings import Settings


def parameters(function):
    return [
        {
            "name": each.name,
            "kind": each.kind.name,
            "default": None if each.default is each.empty else repr(each.default),
        }
        for each in inspect.signature(function).parameters.values()
    ]


def python_names():
    """Each public name with its parameters, or with None if it is no function."""
    found = {name: getattr(tachiai, name) for name in tachiai.__all__}
    for name in ("Client", "Game", "State"):
        members = inspect.getmembers(found[name])
        found |= {f"{name}.{key}": member for key, member in members if not key.startswith("_")}
    game = tachiai.game("sumo")
    instances = {
        "ApiError": tachiai.ApiError("code", "detail"),
        "Client": tachiai.Client("http://127.0.0.1:8000"),
        "Context": tachiai.Context(None),
        "Game": game,
        "IllegalAction": tachiai.IllegalAction("rule", "detail"),
        "InvalidInput": tachiai.InvalidInput("field", "message"),
    }
    attributes = {
        f"{name}.{key}": None
        for name, instance in instances.items()
        for key in dir(instance)
        if not (key.startswith("_") or hasattr(Exception, key))
    }
    constructors = ("ApiError", "Client", "Context")
    functions = {name for name, it in found.items() if inspect.isroutine(it) and callable(it)}
    return attributes | {
        name: parameters(value) if name in functions or name in constructors else None
        for name, value in found.items()
    }


def command_lines(name, command):
    """Yields each command with its arguments and its flags, and whether each is required."""
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_lines(f"{name} {word}", inner)
    options = [each for each in command.params if each.param_type_name == "option"]
    yield (
        name,
        {
            "arguments": [each.required for each in command.params if each not in options],
            "flags": {flag: each.required for each in options for flag in each.opts},
        },
    )


def commands():
    found = {}
    for name in (name for group in COMMANDS.values() for name in group):
        app = import_module(f"tachiai_cli.commands.{name.replace('-', '_')}").app
        found |= command_lines(name, typer.main.get_command(app))
    return found


def settings():
    """The variables that are looked up."""

    class Watched(dict):
        def get(self, name, default=None):
            return self.setdefault(name, default)

    Settings.from_env(variables := Watched())
    return sorted(variables)


if __name__ == "__main__":
    print(json.dumps({"python": python_names(), "commands": commands(), "settings": settings()}))
