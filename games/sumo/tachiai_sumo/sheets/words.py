"""The words of a sheet, in English and Italian, in any letter case, with or without accents."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Final

from tachiai_shared.words import words_for


def fold(text: str) -> str:
    """What is left of a word when its spelling is forgiven. A remark in brackets goes too."""
    return _folded(text[:60])


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    bare = unicodedata.normalize("NFKD", text.partition("(")[0].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


def is_notes(title: str) -> bool:
    """Whether a column's heading or a tab's name marks it as the designer's own business."""
    return title.startswith("#") or not _NOTES.isdisjoint(words_in(title))


def words_in(title: str) -> set[str]:
    """Returns the folded words of a heading or a tab's name, those in brackets too."""
    return set(fold(title.replace("(", " ")).split())


class Words:
    """Keys are the English words. Each has its Italian, then other spellings, with commas."""

    def __init__(self, spellings: dict[str, str]) -> None:
        self._spellings = spellings
        self.keys = {
            fold(word): key
            for key, others in spellings.items()
            for word in (key, *others.split(","))
        }

    @classmethod
    def of_game(cls, group: str, **others: str) -> "Words":
        """The words that the page, the reports and the terminal use, with other spellings."""
        italian, english = words_for("sumo", "it"), words_for("sumo", "en")
        return cls(
            {
                key: f"{italian(f'{group}.{key}').lower()}, {english(f'{group}.{key}')}, {more}"
                for key, more in others.items()
            }
        )

    def extended(self, **more: str) -> "Words":
        known = self._spellings
        return Words(
            known | {k: f"{known[k]}, {it}" if k in known else it for k, it in more.items()}
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings)

    def find(self, text: str) -> str | None:
        return self.keys.get(fold(text))

    def spell(self, key: str, lang: str) -> str:
        return self._spellings[key].split(", ")[0] if lang == "it" else key

    def listing(self, keys: Iterable[str] | None = None) -> Callable[[str], str]:
        """These words, or all, as a value for a `Fault`."""
        chosen = list(keys or self)
        return lambda lang: ", ".join(self.spell(key, lang) for key in chosen)


#: These have the first claim on a column, before the looser spellings of `HEADINGS`.
BASIC_HEADINGS: Final = Words(
    {
        "kind": "tipo, type, tipologia",
        "name": "nome, nome carta, card name",
        "colours": "colori, colour, colors, color, colore",
        "copies": "copie, quantità, quantity",
        "impetus": "impeto",
        "draw": "pesca, pescare",
        "discard": "scarta, scarto, scartare",
        "peek": "sbircia, sbirciare, guarda, spia",
        "reputation": "reputazione",
        "again": "ancora, di nuovo",
        "exchange": "scambia, scambio, cambia, cambio",
        "steal": "ruba, rubare",
        "withdraw": "ritiro, ritirata, ritirati, ritira",
        "ban": "vieta, divieto, bans",
        "ban_stratagems": "vieta stratagemmi, divieto stratagemmi",
        "bonus": "bonus",
        "deal": "distribuisci, distribuzione",
        "value": "valore",
    }
)
HEADINGS: Final = BASIC_HEADINGS.extended(
    kind="card type, tipo carta, tipo di carta",
    name="card, carta, title, titolo",
    copies=(
        "qty, qt, qta, q.tà, count, card count, amount, copy, pcs, pieces, pezzi, how many, "
        "quante, conteggio, number of copies, no. of copies, number of cards, n. copie, "
        "numero copie, numero di copie"
    ),
    on="quando, when, trigger",
    push="spingi, spinta, spingere",
    ban_colours="vieta colori, vieta colore, ban colour, ban colors, ban color, divieto colori",
    **{"if": "se, condition, condizione"},
)
#: These may head the copies, or the cards' serial numbers.
NUMBER_WORDS: Final = frozenset(("n", "no", "nr", "num", "number", "numero"))

KINDS: Final = Words.of_game(
    "kind",
    move="mossa, moves, mosse",
    stratagem="stratagemma, stratagems, stratagemmi",
    preparation="preparazione, preparations, preparazioni",
    judge="giudice, judges, giudici",
).extended(option="opzione, options, opzioni")
COLOURS: Final = Words.of_game(
    "colour", red="rosso, rossa, a", blue="blu, b", green="verde, c", wild="jolly, x"
)
TRIGGERS: Final = Words.of_game(
    "on",
    hit="hits, on hit, colpisce, colpo, a segno",
    parry="parries, on parry, para, parando",
    parried="is parried, viene parata, è parata",
    ring_out="ringout, out, butta fuori, fuori",
)
CONDITIONS: Final = Words.of_game(
    "if",
    own_edge="my edge, io sul bordo, sono sul bordo",
    opponent_edge="opponent's edge, avversario sul bordo",
    centre="center, centro, al centro",
    behind="svantaggio, in svantaggio",
    ahead="vantaggio, in vantaggio",
).extended(always="sempre")
OPTIONS: Final = Words.of_game(
    "option",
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
FLAGS: Final = Words({"yes": "sì, true, vero, y, s, x", "no": "no, false, falso, n"})
#: The cells that hold one word of a few.
CHOICES: Final = {"kind": KINDS, "option": OPTIONS, "on": TRIGGERS, "if": CONDITIONS}

_NOTES: Final = frozenset(
    ("note", "notes", "nota", "comment", "comments", "commento", "commenti", "appunti", "remarks",
     "osservazioni", "annotazioni", "instructions", "istruzioni")
)  # fmt: skip
#: The two columns of words that a written sheet may have, by their cards' fields.
WORD_HEADINGS: Final = {
    "flavour": {"en": "flavour", "it": "didascalia"},
    "unplayed": {"en": "effect", "it": "effetto"},
}
FLAVOUR_WORDS: Final = frozenset(("flavour", "flavor", "didascalia", "didascalie"))
#: A heading with one of these promises that the card does what the cell says.
EFFECT_WORDS: Final = frozenset(
    ("effect", "effects", "effetto", "effetti", "text", "testo", "description", "descrizione",
     "desc", "ability", "abilities", "abilita", "capacita", "rule", "rules", "regola", "regole",
     "power", "powers", "potere", "poteri", "special", "speciale", "action", "azione", "does",
     "fa", "clause", "clausola", "keyword", "keywords", "conditions", "condizioni", "requirement",
     "requires", "requisito", "requisiti", "if")
)  # fmt: skip
#: A heading with one of these is about the card's picture, whatever else it says.
ART_WORDS: Final = frozenset(
    ("art", "artwork", "artist", "artists", "artista", "artisti", "image", "images", "img",
     "immagine", "immagini", "picture", "pictures", "illustration", "illustrations", "illustrator",
     "illustrazione", "illustrazioni", "illustratore", "illustratrice", "disegno", "disegnatore",
     "disegnatrice", "grafica", "photo", "foto", "icon", "icona", "file", "filename", "url",
     "author", "autore", "autrice", "credit", "credits", "crediti", "drawn", "illustrated", "font")
)  # fmt: skip
#: People write these where a card has no effect.
NO_EFFECT: Final = frozenset(
    ("none", "nothing", "no effect", "n a", "nessuno", "nessuna", "niente", "nulla",
     "nessun effetto")
)  # fmt: skip
#: A tab with one of these in its name is about the cards, even if it lists them.
RESULTS: Final = frozenset(
    ("result", "results", "risultati", "total", "totals", "totale", "totali", "stats",
     "statistics", "statistiche", "summary", "riepilogo")
)  # fmt: skip
_TOTALS: Final = frozenset(("total", "totals", "totale", "totali"))
_TOTALLED: Final = frozenset(("cards", "carte", "copies", "copie", "deck", "mazzo"))


def is_total(label: str) -> bool:
    """As "Total" and "Totale mosse" are, and a card named "Total war" is not."""
    words = set(fold(label).split())
    others = words - _TOTALS
    return others != words and all(word in _TOTALLED or KINDS.find(word) for word in others)
