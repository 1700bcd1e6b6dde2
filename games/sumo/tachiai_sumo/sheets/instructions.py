"""The tab of a written workbook that explains the other one."""

from typing import Final

from tachiai_lab.sheets.grid import Table
from tachiai_shared.games import Json
from tachiai_shared.words import words_for
from tachiai_sumo.rules.limits import MAX_FLAVOUR
from tachiai_sumo.rules.published import STANDARD
from tachiai_sumo.rules.ruleset_fields import PARTS
from tachiai_sumo.sheets.words import CONDITIONS, HEADINGS, KINDS, OPTIONS, TRIGGERS

#: In English and in Italian. A title has no explanation after its bar.
_START: Final = (
    ("How to use this sheet", "Come si usa questo foglio"),
    (
        "Cards|Edit the first tab: one row for each card. Save it as .xlsx, .ods or .csv, and "
        "upload it in the lab.",
        "Carte|Modifica il primo foglio: una riga per ogni carta. Salvalo come .xlsx, .ods o .csv, "
        "e caricalo nel laboratorio.",
    ),
    (
        "Effects|Only the columns below are played. Any other column or tab gets a warning, unless "
        'it has "notes" in its name. A sheet with effects written in words is not played.',
        "Effetti|Si giocano solo le colonne qui sotto. Ogni altra colonna o foglio dà un avviso, "
        'a meno che abbia "note" nel nome. Un foglio con effetti scritti a parole non si gioca.',
    ),
    (
        'Clauses|With "on" or "if" filled, the row\'s draw, discard, peek, reputation and push '
        "apply only then. For one more clause, add a row with the same name and no copies; a card "
        "has up to four.",
        'Clausole|Se compili "quando" o "se", pesca, scarta, sbircia, reputazione e spingi di '
        "quella riga valgono solo allora. Per un'altra clausola aggiungi una riga con lo stesso "
        "nome e senza copie; una carta ne ha fino a quattro.",
    ),
    (
        'An example|"Impetus 3 when I am on the edge" is impetus 1, if {own_edge}, push 2.',
        'Un esempio|"Impeto 3 quando sono sul bordo" è impeto 1, se {own_edge}, spingi 2.',
    ),
    (
        'By bout|Where a number may change by bout, write one for each with spaces: "4 5 6". '
        "The last one repeats.",
        "Per incontro|Dove un numero può cambiare a ogni incontro, scrivine uno per ciascuno, con "
        'gli spazi: "4 5 6". L\'ultimo si ripete.',
    ),
    ("", ""),
    ("Columns", "Colonne"),
    ("kind|One of: {kinds}.", "tipo|Uno tra: {kinds}."),
    ("name|Up to 40 characters.", "nome|Fino a 40 caratteri."),
    (
        "colours|For a move: one or more of red, blue, green and wild, or A, B, C and X.",
        "colori|Per una mossa: uno o più tra rosso, blu, verde e jolly, oppure A, B, C e X.",
    ),
    (
        "copies|How many; for a move, how many in each colour. 0 switches the card off.",
        "copie|Quante; per una mossa, quante di ogni colore. Con 0 la carta non si gioca.",
    ),
    (
        "impetus|For a move: how far a hit pushes, from 1 to 3.",
        "impeto|Per una mossa: di quanto spinge un colpo, da 1 a 3.",
    ),
    (
        "flavour|Your own words, up to {longest} characters: shown and printed, but not played.",
        "didascalia|Parole tue, fino a {longest} caratteri: si vedono e si stampano, ma non si "
        "giocano.",
    ),
)
_TITLES: Final = {
    "on": ('Values of "on", for moves', 'Valori di "quando", per le mosse'),
    "if": ('Values of "if"', 'Valori di "se"'),
    "option": ('Options, with their "value"', 'Opzioni, con il loro "valore"'),
    "names": ("These cards on the page and in reports", "Queste carte sulla pagina e nei rapporti"),
}


def instructions(ruleset: Json, lang: str) -> Table:
    words, side = words_for("sumo", lang), lang == "it"
    blanks = {"kinds": KINDS.listing()(lang), "own_edge": CONDITIONS.spell("own_edge", lang)}
    blanks["longest"] = str(MAX_FLAVOUR)
    rows: Table = [[*filter(None, texts[side].format(**blanks).split("|"))] for texts in _START]
    for part, kinds in PARTS.items():
        about = f"{words(f'part.{part}.about')} ({KINDS.listing(kinds)(lang)})"
        rows.append([HEADINGS.spell(part, lang), about])
    for group, values in (("on", TRIGGERS), ("if", CONDITIONS), ("option", OPTIONS)):
        rows += [[], [_TITLES[group][side]]]
        keys = (key for key in values if key != "always")
        rows += [[values.spell(key, lang), words(f"{group}.{key}.about")] for key in keys]
    # A built-in card keeps its name in every language's sheet, so that it stays the same card.
    built_in = {card["name"] for card in STANDARD["extras"]}
    names = [card["name"] for card in ruleset["extras"] if card["name"] in built_in]
    if names and lang != "en":
        rows += [[], [_TITLES["names"][side]], *([name, words.card_name(name)] for name in names)]
    return rows
