"""All that the sheet reader says, in English and in Italian."""

from typing import Final

MESSAGES: Final = {
    "tab": ("tab {tab}", "foglio {tab}"),
    "row": ("row {row}", "riga {row}"),
    "column": ("column {column}", "colonna {column}"),
    "cards_tab": ("cards", "carte"),
    "instructions_tab": ("instructions", "istruzioni"),
    # The file
    "empty": ("The file is empty.", "Il file è vuoto."),
    "too_large": (
        "The file is over {mib} MiB. Save the card list alone, without pictures.",
        "Il file supera {mib} MiB. Salva solo l'elenco delle carte, senza immagini.",
    ),
    "too_many_cells": (
        "The file holds far more than a card list. Copy the cards alone into a new file.",
        "Il file contiene molto più di un elenco di carte. Copia solo le carte in un nuovo file.",
    ),
    "other_format": (
        "This kind of file cannot be read. Save it as .xlsx, .ods or .csv, with no password.",
        "Questo tipo di file non si può leggere. Salvalo come .xlsx, .ods o .csv, senza password.",
    ),
    "damaged": (
        "The workbook is damaged. Open it and save it again, as .xlsx, .ods or .csv.",
        "Il file è danneggiato. Aprilo e salvalo di nuovo, come .xlsx, .ods o .csv.",
    ),
    "not_text": (
        "This is neither a workbook nor readable text. Save it as .xlsx, or as .csv in UTF-8.",
        "Non è un foglio di calcolo né un testo leggibile. Salvalo come .xlsx, o .csv in UTF-8.",
    ),
    "several_tabs": (
        "The tabs {one} and {other} both have the card {value}. Keep it in one. "
        'If a tab is an old version, hide it or put "notes" in its name.',
        "I fogli {one} e {other} hanno entrambi la carta {value}. Tienila in uno solo. "
        'Se un foglio è una vecchia versione, nascondilo o metti "note" nel suo nome.',
    ),
    "no_header": (
        "No row names the columns. Above the cards, write: kind, name, colours, copies, impetus.",
        "Manca l'intestazione. Sopra le carte scrivi: tipo, nome, colori, copie, impeto.",
    ),
    "no_header_in_tab": (
        'No row names the columns. Write "name" and the other headings above its cards. '
        'If it holds no cards, hide it or put "notes" in its name.',
        'Manca l\'intestazione. Scrivi "nome" e gli altri titoli sopra le sue carte. '
        'Se non contiene carte, nascondilo o metti "note" nel suo nome.',
    ),
    "no_moves": (
        "The sheet has no move, and a game needs some.",
        "Il foglio non ha nessuna mossa, e senza mosse non si gioca.",
    ),
    "open_quote": (
        'A quotation mark (") is opened and never closed.',
        'Le virgolette (") si aprono e non si chiudono.',
    ),
    "long_row": (
        'It has more cells than the header. Put a cell with a comma in quotes: "red, blue".',
        'Ha più celle dell\'intestazione. Metti tra virgolette le celle con virgole: "rosso, blu".',
    ),
    # Columns
    "missing_column": ('Add a column "{heading}".', 'Aggiungi la colonna "{heading}".'),
    "missing_column_in_tab": (
        'Add a column "{heading}". If this tab is not to be played, hide it or put "notes" in its '
        "name.",
        'Aggiungi la colonna "{heading}". Se questo foglio non va giocato, nascondilo o metti '
        '"note" nel suo nome.',
    ),
    "repeated_column": (
        "Column {other} already holds this. Keep one.",
        "La colonna {other} contiene già questo dato. Tienine una.",
    ),
    "misspelt_column": (
        'Did you mean "{word}"? If these are notes, start the heading with "note".',
        'Intendevi "{word}"? Se sono appunti, inizia il titolo con "note".',
    ),
    "above_header": (
        "This card is above the header. Move it below row {header}.",
        "Questa carta è sopra l'intestazione. Spostala sotto la riga {header}.",
    ),
    "option_above_header": (
        "This option is above the header. Move it below, to a row of kind option with a name and "
        'a value. If it is a note, start it with "#".',
        "Questa opzione è sopra l'intestazione. Spostala sotto, in una riga di tipo opzione con "
        'nome e valore. Se è un appunto, iniziala con "#".',
    ),
    # Cells
    "date": (
        "The spreadsheet made this a date. Format the cell as text, and type it again.",
        "Il foglio ne ha fatto una data. Formatta la cella come testo e riscrivila.",
    ),
    "no_value": (
        "This formula has no result. Type the value itself.",
        "Questa formula non ha un risultato. Scrivi direttamente il valore.",
    ),
    "required": ("This cell cannot be empty.", "Questa cella non può essere vuota."),
    "not_a_word": (
        "{value} is not one of: {words}.",
        "{value} non è tra i valori ammessi: {words}.",
    ),
    "not_a_number": (
        "Write a whole number from {low} to {high}, not {value}.",
        "Scrivi un numero intero da {low} a {high}, non {value}.",
    ),
    "thousands": (
        "{value} could be two different numbers. Write it with no point or comma.",
        "{value} può indicare due numeri diversi. Scrivilo senza punto né virgola.",
    ),
    "bad_name": (
        "A name has at most {most} characters, and no control characters.",
        "Un nome ha al massimo {most} caratteri, e nessun carattere di controllo.",
    ),
    "long_flavour": (
        "A card's flavour has at most {most} characters. Shorten it.",
        "La didascalia di una carta ha al massimo {most} caratteri. Accorciala.",
    ),
    "too_many": ("List at most {most}.", "Elencane al massimo {most}."),
    "repeated_colour": ("A colour is there twice.", "Un colore compare due volte."),
    "wrong_kind": (
        "Leave this empty: it is only for the kind {kinds}.",
        "Lascia vuota questa cella: vale solo per il tipo {kinds}.",
    ),
    "unclear_withdraw": (
        "0 could mean no withdrawal, or one that gives nothing. "
        "Clear the zeros in this column, except on cards that withdraw.",
        "0 può significare nessun ritiro, o un ritiro che non dà punti. "
        "Cancella gli zeri di questa colonna, tranne sulle carte che fanno ritirare.",
    ),
    # Clauses
    "empty_clause": (
        "A condition applies only to these columns, and the row fills none: {words}. "
        "For more impetus under a condition, use the last of them.",
        "Una condizione vale solo per queste colonne, e la riga non ne usa nessuna: {words}. "
        "Per avere più impeto a una condizione, usa l'ultima.",
    ),
    "not_in_clause": (
        "This cannot depend on a condition; only these can: {words}. "
        "Put it in the card's first row, and the condition in a further one.",
        "Questo non può dipendere da una condizione; possono solo: {words}. "
        "Mettilo nella prima riga della carta, e la condizione in un'altra riga.",
    ),
    "push_when_out": (
        "The opponent is already out, so a push would do nothing. Leave this empty.",
        "L'avversario è già fuori, e una spinta non farebbe nulla. Lascia vuota questa cella.",
    ),
    "clause_copies": (
        "This row adds a clause to the card in row {other}, which gives the copies. "
        "Leave this empty.",
        "Questa riga aggiunge una clausola alla carta della riga {other}, che ne dà le copie. "
        "Lascia vuota questa cella.",
    ),
    "clause_impetus": (
        "This row adds a clause to the card in row {other}, which gives the impetus. "
        'Leave this empty, and write the difference under "push".',
        "Questa riga aggiunge una clausola alla carta della riga {other}, che ne dà l'impeto. "
        'Lascia vuota questa cella, e scrivi la differenza sotto "spingi".',
    ),
    "judge_clause": (
        "A judge has one row. Put all that it does in row {other}.",
        "Un giudice ha una sola riga. Metti tutti i suoi effetti nella riga {other}.",
    ),
    "too_many_clauses": (
        "A card has at most {most} clauses.",
        "Una carta ha al massimo {most} clausole.",
    ),
    # Across rows
    "repeated": (
        "{value} is already in row {other}. Keep one.",
        "{value} è già alla riga {other}. Tieni una sola riga.",
    ),
    "repeated_count": (
        "{value} is already in row {other}. If you mean both, add their copies up in one row.",
        "{value} è già alla riga {other}. Se valgono entrambe, somma le copie in una sola riga.",
    ),
    "differs": (
        "{value} is already in row {other}, as a different card. Rename one; or, to add a clause "
        'to that card, give this row its colours and fill in "on" or "if".',
        "{value} è già alla riga {other}, come carta diversa. Cambia un nome; oppure, per "
        'aggiungerle una clausola, dai a questa riga i suoi colori e compila "quando" o "se".',
    ),
    "unknown_ban": ("No move is named {value}.", "Nessuna mossa si chiama {value}."),
    "deck_too_large": (
        "With these copies the deck passes {most} cards.",
        "Con queste copie il mazzo supera le {most} carte.",
    ),
    "needs_external_judge": (
        "This works only with an external judge. Add a row of kind option, "
        "with the name external_judge and the value yes.",
        "Funziona solo con il giudice esterno. Aggiungi una riga di tipo opzione, "
        "con nome giudice esterno e valore sì.",
    ),
    "hand_too_large": (
        "With this, a hand could pass {most} moves. Lower it, or the hand limit.",
        "Così una mano potrebbe superare le {most} mosse. Abbassa questo o il limite di mano.",
    ),
    "unplayable": ("{reason}", "Così non si può giocare. Il motivo, in inglese: {reason}"),
    # Warnings
    "unplayed_column": (
        "This column is not played. {cards}Rows that fill it: {rows}. {advice}",
        "Questa colonna non viene giocata. {cards}Righe in cui è compilata: {rows}. {advice}",
    ),
    "left_blank": (
        "That leaves these cards with no effect: {names}. ",
        "Così queste carte restano senza effetto: {names}. ",
    ),
    "stops": (
        "It may hold the effects of {names}, so the sheet cannot be played or printed yet. "
        "Fill in each effect under draw, push, on, if and the like, then head this column "
        '"notes". Or head it "flavour", to show its words on the cards without playing them.',
        "Potrebbe contenere gli effetti di {names}, quindi il foglio non si può ancora giocare né "
        "stampare. Scrivi ogni effetto sotto pesca, spingi, quando, se e simili, poi intitola "
        'questa colonna "note". Oppure intitolala "didascalia", per mostrarne le parole sulle '
        "carte senza giocarle.",
    ),
    "if_effects": (
        "Effects count only in their own columns, such as draw, push, on and if. "
        'If it holds notes, put "notes" in its heading.',
        "Gli effetti contano solo nelle loro colonne, come pesca, spingi, quando e se. "
        'Se sono appunti, metti "note" nel suo titolo.',
    ),
    "if_a_count": (
        'Each row counts as one copy; if this column counts them, name it "copies". '
        'If it holds notes, put "notes" in its heading.',
        'Ogni riga vale una copia; se questa colonna le conta, chiamala "copie". '
        'Se sono appunti, metti "note" nel suo titolo.',
    ),
    "unplayed_words": (
        "These cards have an effect in words, so they cannot be played or printed yet: {names}. "
        'Give each its "effect", then delete its "unplayed" or rename that "flavour".',
        "Queste carte hanno un effetto a parole, quindi non si possono ancora giocare né stampare: "
        '{names}. Dai a ciascuna il suo "effect", poi cancella "unplayed" o rinominalo "flavour".',
    ),
    "unplayed_row": (
        "This row is above the header, so it is not played. An option goes below it, in a row of "
        'kind option. If this is a note, start it with "#".',
        "Questa riga è sopra l'intestazione, e non viene giocata. Un'opzione va sotto, in una riga "
        'di tipo opzione. Se è un appunto, iniziala con "#".',
    ),
    "unplayed_tab": (
        "This tab is not played. If it holds cards, give it a header, and a column kind or a name "
        'such as "Moves". If not, hide it or put "notes" in its name.',
        "Questo foglio non viene giocato. Se contiene carte, dagli un'intestazione e una colonna "
        'tipo, o un nome come "Mosse". Altrimenti nascondilo o metti "note" nel suo nome.',
    ),
    "deal_over_limit": (
        "Bout {bout} should deal {deal} moves, but no hand passes the limit of {limit}. "
        "Raise {option} too.",
        "L'incontro {bout} dovrebbe distribuire {deal} mosse, ma nessuna mano supera il limite "
        "di {limit}. Alza anche l'opzione {option}.",
    ),
    "and_more": ("{items} and {count} more", "{items} e altre {count}"),
    "more_warnings": ("There are {count} more warnings.", "Ci sono altri {count} avvisi."),
}
