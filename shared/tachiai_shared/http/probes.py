"""`/healthz`, `/readyz` and `/metrics`."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from flask import Blueprint, Response, abort, request
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.metrics_core import Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from tachiai_shared.http.addresses import is_from_this_machine
from tachiai_shared.http.dispatch import json_response
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Service

#: What is wrong with a store, and how Redis, SQLite or PostgreSQL says so.
_FAULTS: Final = {
    "is full": "disk is full|No space left|maxmemory",
    "cannot write to its disk": "disk I/O error|MISCONF",
    "is read-only": "read.?only|WAIT cannot be used",
    "has too few replicas": "replicas",
    "has no tables": "no such table|relation .* does not exist",
}


def probes(services: Sequence[Service], local_metrics: bool) -> Blueprint:
    blueprint = Blueprint("probes", __name__)
    checks = {name: check for service in services for name, check in service.checks.items()}

    @blueprint.get("/healthz")
    def healthz() -> Response:
        return json_response({"status": "ok"})

    @blueprint.get("/readyz")
    def readyz() -> Response:
        # All at once, so that two stalled stores take no longer to report than one.
        with ThreadPoolExecutor(len(checks) or 1) as pool:
            faults = dict(zip(checks, pool.map(_fault, checks.values()), strict=True))
        found = {name: "down" if fault else "ok" for name, fault in faults.items()}
        if said := [f"{name} {fault}" for name, fault in faults.items() if fault]:
            detail = f"Not ready: {' and '.join(said)}."
            return Problem("unavailable", detail, checks=found).response()
        return json_response({"status": "ok", "checks": found})

    @blueprint.get("/metrics")
    def metrics() -> Response:
        if local_metrics and not is_from_this_machine(request.environ):
            abort(404)
        text = generate_latest(_Scrape(services))
        return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")

    return blueprint


def _fault(check: Callable[[], object]) -> str | None:
    """In words of our own: a store's may hold its address, and this route asks for no token."""
    try:
        check()
    except Exception as error:
        known = (fault for fault, words in _FAULTS.items() if re.search(words, str(error)))
        return next(known, "cannot be reached")
    return None


class _Scrape(Collector):
    """The counters of all this server's processes, then what the services read from storage."""

    def __init__(self, services: Sequence[Service]) -> None:
        self._services = services

    def collect(self) -> Iterable[Metric]:
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            yield from MultiProcessCollector(CollectorRegistry()).collect()  # type: ignore[no-untyped-call]
        else:
            yield from REGISTRY.collect()
        for service in self._services:
            for collector in service.collectors:
                try:
                    yield from list(collector.collect())
                except service.outages:
                    continue  # The request metrics matter most during an outage.
