"""Two matchmaker processes on one Redis and one database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import httpx
import orjson
from prometheus_client.parser import text_string_to_metric_families

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import migrations
from tachiai_shared.games.registry import GAMES
from tachiai_shared.settings import Settings
from tests.harness.parts import SECRET, Serve
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import PATIENCE, wait_until
from tests.matchmaker.driving import Visitor, advance


class Cluster:
    def __init__(self, store, processes, clients, context):
        self.store, self.redis, self.context = store, store.client, context
        self.processes, self.clients = processes, clients
        self.anyone = Visitor(clients[0])

    def players(self, count=2):
        """New ones, who talk to the two processes alternately."""
        return [Visitor(self.clients[number % 2]).sign_up() for number in range(count)]

    def both_ways(self, player):
        return [player.at(client) for client in self.clients]

    def pass_time(self, seconds):
        advance(self.redis, seconds)

    def empty_queues(self):
        self.pass_time(31)
        wait_until(lambda: not self.redis.exists(key("ticket-deadlines")), "tickets to expire")

    def rated_match(self, first, second, game="sumo"):
        tickets = first.queue(game), second.queue(game)

        def paired():
            if not (id := first.ticket(tickets[0])["match"] and second.ticket(tickets[1])["match"]):
                self.pass_time(1)
            return id

        id = wait_until(paired, "a match")
        first.match(id), second.match(id)
        return id

    def state(self, id):
        terms, state = map(orjson.loads, self.redis.hmget(key("match", id), "terms", "state"))
        return GAMES[terms["game"]].load(state)


@contextmanager
def running_cluster(database_url, folder):
    migrations.upgrade(database_url)
    with ExitStack() as stack:
        store = stack.enter_context(RedisServer())
        settings = {"redis_url": store.tcp_url, "database_url": database_url, "rate_limits": "off"}
        processes, clients = [], []
        for _ in range(2):
            process = Serve("matchmaker", folder, **settings)
            stack.callback(process.close)
            processes.append(process.start(wait=False))
            clients.append(stack.enter_context(client_of(process)))
        for process in processes:
            process.wait_ready()
        wait_until(lambda: store.client.exists(key("time")), "service time to start")
        context = stack.enter_context(closing(Context(Settings(store.url, database_url, SECRET))))
        yield Cluster(store, processes, clients, context)


def together(*calls):
    """Makes the calls at one moment, and returns what each gave."""
    start = threading.Barrier(len(calls))

    def at_the_signal(call):
        start.wait(PATIENCE)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(at_the_signal, calls))


def client_of(process):
    return httpx.Client(base_url=process.url, timeout=PATIENCE, trust_env=False, verify=False)


def metric(client, name):
    """Summed over its labels."""
    families = text_string_to_metric_families(client.get("/metrics").text)
    return sum(one.value for family in families for one in family.samples if one.name == name)
