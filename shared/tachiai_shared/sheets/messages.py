"""All that the sheet reader says, in English and in Italian."""

from typing import Final

MESSAGES: Final = {
    "row": ("Row {row}", "Riga {row}"),
    "cell": ("Row {row}, column {column}", "Riga {row}, colonna {column}"),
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
        "This kind of file cannot be read. Save it as .xlsx, with no password, or as .csv.",
        "Questo tipo di file non si può leggere. Salvalo come .xlsx, senza password, o come .csv.",
    ),
    "damaged": (
        "The workbook is damaged. Open it and save it again, as .xlsx or .csv.",
        "Il file è danneggiato. Aprilo e salvalo di nuovo, come .xlsx o .csv.",
    ),
    "not_text": (
        "This is neither a workbook nor readable text. Save it as .xlsx, or as .csv in UTF-8.",
        "Non è un foglio di calcolo né un testo leggibile. Salvalo come .xlsx, o .csv in UTF-8.",
    ),
    "several_tabs": (
        "Several tabs hold a card list: {tabs}. Hide or delete all but one.",
        "Più fogli contengono un elenco di carte: {tabs}. Nascondili o eliminali tutti tranne uno.",
    ),
    "no_header": (
        "No row names the columns. Above the cards, write: kind, name, colours, copies, impetus.",
        "Manca l'intestazione. Sopra le carte scrivi: tipo, nome, colori, copie, impeto.",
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
    "repeated_column": (
        "Column {other} already holds this. Keep one.",
        "La colonna {other} contiene già questo dato. Tienine una.",
    ),
    "misspelt_column": (
        'Did you mean "{word}"? If these are notes, start the heading with "note".',
        'Intendevi "{word}"? Se sono appunti, inizia il titolo con "note".',
    ),
    "unknown_column": (
        'This column would be ignored. Name it "note" if that is right, or else one of: {words}.',
        'Questa colonna verrebbe ignorata. Se va bene chiamala "note", altrimenti usa: {words}.',
    ),
    "above_header": (
        "This card is above the header. Move it below row {header}.",
        "Questa carta è sopra l'intestazione. Spostala sotto la riga {header}.",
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
    # Across rows
    "repeated": (
        "{value} is already in row {other}. Keep one, or rename one.",
        "{value} è già alla riga {other}. Tieni una sola riga, o cambia un nome.",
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
    "unplayable": ("{reason}", "Così non si può giocare: {reason}"),
}
