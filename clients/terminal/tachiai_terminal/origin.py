"""Says of a record that its match was taken up from another."""

from tachiai_shared.games import Json
from tachiai_terminal.story import new_console
from tachiai_terminal.text import counted, plain


def tell_origin(record: Json) -> None:
    if moment := record.get("from"):
        kept = counted(moment["index"], "action")
        said = f"It was taken up from {plain(moment['match'])} after {kept} by that match's players"
        new_console().print(
            f"{said}, so it counts in nobody's results.", style="bold", soft_wrap=True
        )
