"""`/healthz`, `/readyz` and `/metrics`."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from flask import Blueprint, Response
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.metrics_core import Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from tachiai_shared.http.dispatch import json_response
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Service


def probes(services: Sequence[Service]) -> Blueprint:
    blueprint = Blueprint("probes", __name__)
    checks = {name: check for service in services for name, check in service.checks.items()}

    @blueprint.get("/healthz")
    def healthz() -> Response:
        return json_response({"status": "ok"})

    @blueprint.get("/readyz")
    def readyz() -> Response:
        # All at once, so that two stalled stores take no longer to report than one.
        with ThreadPoolExecutor(len(checks) or 1) as pool:
            found = dict(zip(checks, pool.map(_outcome, checks.values()), strict=True))
        if down := [name for name, outcome in found.items() if outcome != "ok"]:
            detail = f"Not ready: {' and '.join(down)} cannot be reached."
            return Problem("unavailable", detail, checks=found).response()
        return json_response({"status": "ok", "checks": found})

    @blueprint.get("/metrics")
    def metrics() -> Response:
        text = generate_latest(_Scrape(services))
        return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")

    return blueprint


def _outcome(check: Callable[[], object]) -> str:
    try:
        check()
    except Exception:
        return "down"
    return "ok"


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
