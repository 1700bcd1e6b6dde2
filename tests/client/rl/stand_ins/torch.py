"""Stands in for torch, which takes too long to install for the tests."""

from types import SimpleNamespace

nn = SimpleNamespace(ReLU=object)


def set_num_threads(_count):
    """The stand-in has one thread."""
