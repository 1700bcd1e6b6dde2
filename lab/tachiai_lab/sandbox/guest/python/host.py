"""The one way out of the sandbox."""

from collections.abc import Callable
from importlib import import_module

ask: Callable[[str, str], str] = import_module("wit_world").ask
