"""How far a ruleset may go. These bound the work that any one game can ask for."""

from typing import Final

MAX_HAND: Final = 10
MAX_EXCHANGE: Final = 3
MAX_IMPETUS: Final = 3
MAX_PUSH: Final = 3
MAX_CLAUSES: Final = 4
MAX_DECK: Final = 500
MAX_BOUTS: Final = 100
MAX_NAME: Final = 40
#: For a card's `flavour`, and for its `unplayed` words.
MAX_FLAVOUR: Final = 200
MAX_BANS: Final = 100
#: For `target`, `bout_reward`, and the reputation that one effect gives or takes.
MAX_POINTS: Final = 1000
MAX_VARIANTS: Final = 12
#: Room for a published name with the most variants.
MAX_RULESET_NAME: Final = 256
#: A colour, and a name whose every character case-folds to three.
MAX_CARD_ID: Final = len("green-") + 3 * MAX_NAME
