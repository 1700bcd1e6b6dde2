"""The games' schemas as openapi-typescript makes them, at its default settings."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tachiai_shared.games.components import component_name, components
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses
from tests.shared.games.kits import random_game

TOOLS = Path(__file__).parents[3] / "node_modules" / ".bin"

RIGHT = """
import type { components } from "./api";
type S = components["schemas"];
declare const view: S["SumoView"] | S["FaceToFaceView"];
declare const event: S["SumoEvent"];
declare const fetched: S["SumoRuleset"];
const score: number = view.game === "sumo" ? view.players[0].reputation : view.players[0].up;
const ring: number = event.type === "pushed" || event.type === "hit" ? event.ring : 0;
const text: string | undefined = fetched.moves[0].text;
const sentBack: S["SumoCustomRuleset"] = fetched;
const short: S["SumoCustomRuleset"] = { extends: "standard", bout_reward: [3, 4] };
type Extra = NonNullable<S["SumoCustomRuleset"]["extras"]>[number];
"""
WRONG = """
view.players[0].reputation
event.ring
event.type === "pushd"
({ type: "atack", card: "red-oshi" }) satisfies S["SumoAction"]
({ type: "attack" }) satisfies S["SumoAction"]
({ type: "pass", card: "red-oshi" }) satisfies S["SumoAction"]
({ type: "play", card: 12, pile: "up" }) satisfies S["FaceToFaceAction"]
({ extends: "standard", tarjet: 12 }) satisfies S["SumoCustomRuleset"]
({ extends: "standard", deal: 4 }) satisfies S["SumoCustomRuleset"]
({ name: "x", kind: "judge", copies: 1, effect: { draw: 1 } }) satisfies Extra
({ name: "x", kind: "stratagem", copies: 1, clauses: [{ if: "edge", effect: {} }] }) satisfies Extra
"""


def real_values(id, ruleset):
    game = GAMES[id]
    yield "Ruleset", game.ruleset(ruleset)
    steps = list(random_game(game, ruleset, "typed"))
    for state, _ in (steps[0], steps[-1]):
        yield from (("View", state.view(0)), ("State", state.to_json()))
        yield from (("Action", action) for action in state.legal_actions())
    for event in {event["type"]: event for _, events in steps for event in events}.values():
        yield "Event", game.event_for(event, None)


@pytest.mark.slow
def test_real_values_compile_and_wrong_code_does_not(tmp_path):
    if not os.environ.get("CI") and not (shutil.which("node") and TOOLS.is_dir()):
        pytest.skip("no Node, or its packages are not installed")
    schemas = components()
    document = {"openapi": "3.1.0", "info": {"title": "games", "version": "1"}, "paths": {}}
    (tmp_path / "api.json").write_text(json.dumps(document | {"components": {"schemas": schemas}}))
    lines = [RIGHT] + [f"// @ts-expect-error\n{line};" for line in WRONG.strip().splitlines()]
    for id, ruleset in (("face-to-face", None), ("sumo", random_ruleset_with_clauses(0))):
        for name, value in real_values(id, ruleset):
            lines.append(f'({json.dumps(value)}) satisfies S["{component_name(GAMES[id], name)}"];')
    (tmp_path / "client.ts").write_text("\n".join(lines))
    for command in (
        [TOOLS / "openapi-typescript", "api.json", "-o", "api.d.ts"],
        [TOOLS / "tsc", "--strict", "--noEmit", "--lib", "es2020", "client.ts"],
    ):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
