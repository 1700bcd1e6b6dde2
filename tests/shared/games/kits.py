"""What the suites that every game passes must know of each: a new game adds its kit here."""

import copy
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

from tachiai_shared.games.registry import GAMES
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses


class FaceToFaceKit:
    game = GAMES["face-to-face"]
    rulesets = ("standard",)

    def every_action(self, ruleset):
        piles = ("own_up", "own_down", "opponent_up", "opponent_down")
        plays = [{"type": "play", "card": c, "pile": p} for c in range(2, 60) for p in piles]
        return [*plays, {"type": "end_turn"}]

    def cards_owned(self, ruleset):
        return Counter((seat, card) for seat in (0, 1) for card in range(2, 60))

    def cards_found(self, state):
        sides = zip(state.to_json()["players"], state.view(None)["players"], strict=True)
        return Counter(
            (seat, card)
            for seat, (hidden, shown) in enumerate(sides)
            for card in hidden["hand"] + hidden["deck"] + shown["played"]
        )

    def redeal(self, state, seat, rng):
        """Changes, in a state's JSON, all that the seat has not seen."""
        for owner, player in enumerate(state["players"]):
            kept = len(player["hand"]) if owner == seat else 0
            unseen = player["hand"][kept:] + player["deck"]
            rng.shuffle(unseen)
            dealt = len(player["hand"]) - kept
            player["hand"][kept:], player["deck"] = unseen[:dealt], unseen[dealt:]

    def shows_a_new_card(self, event, seat):
        return event["type"] == "game_over" or (event["type"], event["seat"]) == ("drew", seat)


class SumoKit:
    game = GAMES["sumo"]
    rulesets = (
        *game.rulesets,
        "standard+" + "+".join(variant for variant in game.variants if variant != "no-judges"),
        {"extends": "standard", "name": "keepers", "keep_stratagems": True, "max_bouts": 3},
        {
            "extends": "standard",
            "name": "tiny",
            "external_judge": True,
            "deal": [3, 2],
            "hand_limit": [3],
            "moves": [
                {
                    "name": "Spinta È",
                    "colours": ["red", "wild"],
                    "copies": 2,
                    "impetus": 1,
                    "effect": {"draw": 2, "discard": 1, "peek": 1, "again": True},
                },
                {
                    "name": "presa",
                    "colours": ["blue", "green"],
                    "copies": 3,
                    "impetus": 1,
                    "effect": {},
                },
            ],
            "extras": [
                {"name": "via", "kind": "stratagem", "copies": 1, "effect": {"withdraw": 0}},
                {"name": "ladro", "kind": "stratagem", "copies": 1, "effect": {"steal": True}},
                {"name": "bagno", "kind": "preparation", "copies": 1, "effect": {"exchange": 3}},
                {"name": "no", "kind": "judge", "copies": 1, "effect": {"ban": ["presa"]}},
                {"name": "largo", "kind": "judge", "copies": 1, "effect": {"deal": 1, "bonus": 2}},
            ],
        },
        # Seeds whose decks outnumber the hands: the suites fail where they find little hidden.
        *map(random_ruleset_with_clauses, (0, 5, 10, 17, 27)),
    )

    def every_action(self, ruleset):
        cards = sorted(self.cards_owned(ruleset))
        moves = [card for card in cards if card not in self._extras(ruleset)]
        plain = ("pass", "offer_draw", "accept_draw", "decline_draw", "tag")
        most = 4 if len(moves) < 5 else 2
        return [
            *({"type": type} for type in plain),
            *({"type": t, "card": c} for t in ("attack", "parry", "stratagem") for c in cards),
            *(
                {"type": "exchange", "cards": list(chosen)}
                for count in range(most + 1)
                for chosen in combinations_with_replacement(moves, count)
            ),
        ]

    def cards_owned(self, ruleset):
        full = self.game.ruleset(ruleset)
        owned = Counter({self._id(extra): extra["copies"] for extra in full["extras"]})
        for move in full["moves"]:
            owned.update({f"{c}-{self._id(move)}": move["copies"] for c in move["colours"]})
        return owned

    def cards_found(self, state):
        whole = state.to_json()
        decks = [deck for deck in (whole["moves"], whole["extras"], whole["judge_deck"]) if deck]
        return Counter(
            [card for player in whole["players"] for card in player["hand"]]
            + [card for side in whole["players"][:2] for card in side["stratagems"]]
            + [card for deck in decks for card in deck["deck"] + deck["discard"]]
            + whole["judges"]
            + ([whole["attack"]] if whole["attack"] else [])
        )

    def redeal(self, state, seat, rng):
        kinds = self._extras(state["ruleset"])
        moves, extras = state["moves"]["deck"], state["extras"]["deck"]
        for owner, player in enumerate(state["players"]):
            if owner == seat:
                continue
            unseen = list((Counter(player["hand"]) - Counter(player["revealed"])).elements())
            moves += unseen
            rng.shuffle(moves)
            player["hand"] = player["revealed"] + [moves.pop() for _ in unseen]
            if owner >= 2 or owner + 2 == seat:
                continue
            extras += player["stratagems"]
            stratagems = [card for card in extras if kinds[card] == "stratagem"]
            player["stratagems"] = rng.sample(stratagems, player["stratagem_count"])
            for card in player["stratagems"]:
                extras.remove(card)
        for deck in (moves, extras, (state["judge_deck"] or {"deck": []})["deck"]):
            rng.shuffle(deck)
        state["seed"] = "another seed"

    def shows_a_new_card(self, event, seat):
        # A bout's starter follows from the seed, and the stratagems go face up before it.
        public = event["type"] in ("discarded", "revealed", "bout_started")
        return (
            public
            or event["type"] == "extra_drawn"
            or (event["type"], event["seat"]) == ("drew", seat)
        )

    def _extras(self, ruleset):
        return {self._id(extra): extra["kind"] for extra in self.game.ruleset(ruleset)["extras"]}

    def _id(self, card):
        return card["name"].casefold().replace(" ", "-")


class TagSumoKit(SumoKit):
    game = GAMES["sumo-tag"]
    rulesets = ("standard", "tuned", *SumoKit.rulesets[-8:-6], *SumoKit.rulesets[-5:-3])

    def redeal(self, state, seat, rng):
        super().redeal(state, seat, rng)
        for side in (0, 1):
            state["players"][side + 2]["stratagems"] = list(state["players"][side]["stratagems"])


KITS = {kit.game.id: kit for kit in (FaceToFaceKit(), SumoKit(), TagSumoKit())}
EVERY_RULESET = {
    f"{id}/{ruleset if isinstance(ruleset, str) else ruleset['name']}"[:40]: (kit, ruleset)
    for id in GAMES
    for kit in [KITS[id]]
    for ruleset in kit.rulesets
}


def viewers(game):
    return (*range(game.seats), None)


def random_game(game, ruleset, seed):
    """Each state of one game under random play, with the events that led to it."""
    rng = Random(seed)
    state, events = game.start(seed, ruleset)
    for _ in range(20_000):
        yield state.copy(), events
        if state.result is not None:
            return
        events = state.apply(rng.choice(state.legal_actions()))
    raise AssertionError(f"The game with the seed {seed} does not end")


def twin_of(kit, state, seat, rng):
    """A state's JSON with all that the seat has not seen dealt again."""
    twin = copy.deepcopy(state.to_json())
    kit.redeal(twin, seat, rng)
    return twin
