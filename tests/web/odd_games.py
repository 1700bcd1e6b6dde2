"""Games that try the plain board: one with an unruly view, and some whose own boards fail."""

import shutil
from dataclasses import dataclass, field

import tachiai

MARKUP = "<img src=x onerror=alert(1)>"
#: The files of each game's board, by the game's id.
BOARDS = {
    "unimportable": {"__init__.py": "raise KeyError('no board')", "game.js": "export default {};"},
    "bad-words": {"game.js": "export default {};", "words/en.json": "{"},
    "bad-styles": {"game.js": "export default {};", "board.css": ".a { color: red"},
    "bad-script": {"game.js": "export default {"},
    "throwing": {"game.js": "export default { board: () => () => undefined.card };"},
    "well-drawn": {
        "game.js": 'import { h } from "/static/core/dom.js";\n'
        'import { t } from "/static/core/language.js";\n'
        'export default { board: () => () => h("p.own", t("well-drawn.hello")) };',
        "board.css": ".own { color: rgb(1, 2, 3) }",
        "words/en.json": '{"hello": "My own board"}',
    },
}


@dataclass
class Stall(tachiai.State):
    """Each seat picks any numbers and then says that it is done. The higher sum wins."""

    game: str
    picks: list = field(default_factory=lambda: [[], []])
    to_move: int | None = 0
    result: dict | None = None

    def legal_actions(self):
        free = [number for number in range(300) if number not in self.picks[0] + self.picks[1]]
        picks = [{"type": "pick_up", "item": {"number": number}} for number in free]
        return [] if self.result else [{"done": True}, *picks]

    def apply(self, action):
        seat = self.to_move
        if "item" in action:
            self.picks[seat].append(action["item"]["number"])
        elif seat == 0:
            self.to_move = 1
        else:
            winner = int(sum(self.picks[1]) > sum(self.picks[0]))
            self.to_move, self.result = None, {"winners": [winner], "reason": "higher_sum"}
        return [{"type": "chose", "seat": seat, "text": f"Seat {seat} chooses {MARKUP}."}]

    def view(self, seat):
        shelves = [{"tag": MARKUP, "isOpen": True, "goods": [{"kind": "tea", "left": []}]}] * 2
        return vars(self) | {"seat": seat, "shelves": shelves, MARKUP: "w" * 80}

    def to_json(self):
        return vars(self)


class Market(tachiai.Game):
    def start(self, seed, ruleset):
        return Stall(self.id), []

    def load(self, state):
        return Stall(**state)

    def sample(self, view, seed):
        return Stall(self.id, view["picks"], view["to_move"], view["result"])

    def ends_decision(self, action):
        return "done" in action


def __getattr__(name):
    """Returns the game for an entry point, whose name is the game's id with underscores."""
    id = name.replace("_", "-")
    if id != "market" and id not in BOARDS:
        raise AttributeError(name)
    return Market(id, id.capitalize(), parts={"page": f"{name}_page"} if id in BOARDS else {})


def lay_out(folder):
    """Puts this module and the boards in the folder. Returns the games' entry points."""
    shutil.copy(__file__, folder)
    for id, files in BOARDS.items():
        package = folder / f"{id.replace('-', '_')}_page"
        (package / "words").mkdir(parents=True)
        for name, text in files.items():
            (package / name).write_text(text)
    own = {id: f"odd_games:{id.replace('-', '_')}" for id in ("market", *BOARDS)}
    return own | {"foursome": "trial_games:FOURSOME"}
