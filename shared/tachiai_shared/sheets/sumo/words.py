"""The words of a sheet, in English and Italian, in any letter case, with or without accents."""

import re
import unicodedata
from functools import lru_cache
from typing import Final


def fold(text: str) -> str:
    """What is left of a word when its spelling is forgiven. A remark in brackets goes too."""
    return _folded(text[:60])


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    bare = unicodedata.normalize("NFKD", text.partition("(")[0].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


class Words:
    """Keys are the English words. Each has its Italian, then other spellings, with commas."""

    def __init__(self, **spellings: str) -> None:
        self._italian = {key: others.split(", ")[0] for key, others in spellings.items()}
        self.keys = {
            fold(word): key
            for key, others in spellings.items()
            for word in (key, *others.split(","))
        }

    def find(self, text: str) -> str | None:
        return self.keys.get(fold(text))

    def spell(self, key: str, lang: str) -> str:
        return self._italian[key] if lang == "it" else key

    def listed(self, lang: str) -> str:
        return ", ".join(self.spell(key, lang) for key in self._italian)


HEADINGS: Final = Words(
    kind="tipo, type, tipologia",
    name="nome, nome carta, card name",
    colours="colori, colour, colors, color, colore",
    copies="copie, quantità, quantity",
    impetus="impeto",
    draw="pesca, pescare",
    discard="scarta, scarto, scartare",
    peek="sbircia, sbirciare, guarda, spia",
    reputation="reputazione",
    again="ancora, di nuovo",
    exchange="scambia, scambio, cambia, cambio",
    steal="ruba, rubare",
    withdraw="ritiro, ritirata, ritirati, ritira",
    ban="vieta, divieto, bans",
    ban_stratagems="vieta stratagemmi, divieto stratagemmi",
    bonus="bonus",
    deal="distribuisci, distribuzione",
    value="valore",
)
KINDS: Final = Words(
    move="mossa, moves, mosse",
    stratagem="stratagemma, stratagems, stratagemmi",
    preparation="preparazione, preparations, preparazioni",
    judge="giudice, judges, giudici",
    option="opzione, options, opzioni",
)
COLOURS: Final = Words(red="rosso, rossa, a", blue="blu, b", green="verde, c", wild="jolly, x")
FLAGS: Final = Words(yes="sì, true, vero, y, s, x", no="no, false, falso, n")
OPTIONS: Final = Words(
    target="obiettivo",
    bout_reward="premio incontro",
    deal="distribuisci, distribuzione",
    hand_limit="limite mano",
    max_bouts="massimo incontri",
    keep_stratagems="tieni stratagemmi",
    external_judge="giudice esterno",
    edge_loses="bordo perde",
    overtime="supplementari",
)

#: A heading that starts with one of these is the designer's own business.
NOTES: Final = frozenset(
    ("note", "notes", "nota", "comment", "comments", "commento", "commenti", "appunti", "text",
     "testo", "description", "descrizione", "id", "index", "row", "riga", "unnamed", "total",
     "totale")
)  # fmt: skip
TOTALS: Final = frozenset(("total", "totals", "totale", "totali", "totale carte", "total cards"))
EFFECTS: Final = frozenset(("effect", "effects", "effetto", "effetti"))
