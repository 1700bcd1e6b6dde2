"""Reading the manifests, as files or as kustomize renders them."""

import subprocess
from functools import cache
from pathlib import Path

import yaml

from tachiai_operating.conda_forge import fetch_program

ROOT = Path(__file__).parents[2]
K8S = ROOT / "deploy" / "k8s"
OVERLAYS = sorted(path.name for path in (K8S / "overlays").iterdir())


def read(path):
    return list(yaml.safe_load_all(path.read_text()))


@cache
def render(overlay, k8s=K8S):
    kustomize = fetch_program("kustomize", "kustomize")
    text = subprocess.check_output([kustomize, "build", k8s / "overlays" / overlay], text=True)
    return list(yaml.safe_load_all(text))


def of_kind(kind, objects):
    return {each["metadata"]["name"]: each for each in objects if each["kind"] == kind}


def backend(ingress, path):
    """The Service that takes a path: the longest rule that matches it by whole segments."""
    [rule] = ingress["spec"]["rules"]
    matching = [
        entry
        for entry in rule["http"]["paths"]
        if path == entry["path"]
        or (entry["pathType"] == "Prefix" and path.startswith(entry["path"].rstrip("/") + "/"))
    ]
    longest = max(matching, key=lambda entry: len(entry["path"]), default=None)
    return longest and longest["backend"]["service"]["name"]
