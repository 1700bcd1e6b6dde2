import pytest

from games.sumo.tests.sheets.samples import MEANT, ROWS, errors, read, text_of

CLEAN = text_of(ROWS)
COMMAS = text_of([[f'"{cell}"' if "," in cell else cell for cell in row] for row in ROWS], ",")
ITALIAN = """\
Sumo! Le carte;;;
;;;

 TIPO ;Nome;Colori;Copie;Impeto (1-3);Reputazione;Ancora;Ritiro;Vieta;Osservazioni
Mossa; Velocità\xa0;A B;2,0;1;−1;;;;"forte;
forse troppo"
;;;;;;;;;da rivedere
MOSSA;tsuki;Jolly;3,00;2;-;SÌ
Stratagemma;bow out;;1;0;;;0
Giudice;stern;;1;;;;;Velocità,tsuki
Totale;;;7
"""

SAVED = {
    "commas": COMMAS,
    "tabs": text_of(ROWS, "\t"),
    "windows": text_of(ROWS, end="\r\n").encode("cp1252"),
    "old mac lines": text_of(ROWS, end="\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": text_of(ROWS, "\t", "\r\n").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "decomposed accents": CLEAN.replace("à", "a\u0300"),
    "separator hint": "sep=;\n" + CLEAN,
    "columns reversed": text_of(row[::-1] for row in ROWS),
    "header repeated": text_of([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "rows numbered": text_of([str(at) if at else "", *row] for at, row in enumerate(ROWS)),
    "empty rows to the end": CLEAN + ";;;;;;;;\n" * 50_000,
    "scientific format": CLEAN.replace(";3;", ";3,00E+00;"),
    "each line in one cell": text_of(
        ['"' + x.replace('"', '""') + '"'] for x in COMMAS.split("\n")
    ),
    "italian": ITALIAN.encode("utf-8"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(how):
    assert read(SAVED[how]) == MEANT


@pytest.mark.parametrize("plain_rows", [0, 150])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Tsuki™"]),
        ("utf-8-sig", ["押し出し", "💥💥💥", "Tsuki™", "½ ±"]),
        ("utf-16-le", ["Đẩy ngã", "Tsuki™", "דחיפה", "é"]),
        ("cp1252", ["Più"]),
        ("cp1252", ["È finita", "Colpo d’ala", "Größe"]),
        ("cp1251", ["Толчок", "Захват"]),
        ("cp1251", ["Щит", "Рывок вперёд"]),
    ],
)
def test_names_keep_their_letters_even_among_many_plain_ones(encoding, names, plain_rows):
    every = [*(f"Plain {number}" for number in range(plain_rows)), *names]
    rows = [ROWS[0][:5], *(["move", name, "A B C", "1", "1"] for name in every)]
    assert [move["name"] for move in read(text_of(rows).encode(encoding))["moves"]] == every


@pytest.mark.parametrize(
    ("old", "new", "field", "says"),
    [
        (";3;", ";2,5;", "rows.3.copies", "Row 3, column D (copies): Write a whole number from 0"),
        (";3;", ";1.000;", "rows.3.copies", "two different numbers"),
        (";3;", ";;", "rows.3.copies", "cannot be empty"),
        (";3;", ";500;", "rows.3.copies", "passes 500 cards"),
        ("wild", "yellow", "rows.3.colours", "red, blue, green, wild"),
        ("wild", "A, red", "rows.3.colours", "twice"),
        ("yes", "yes?", "rows.3.again", "yes, no"),
        ("stratagem", "trick", "rows.4.kind", "move, stratagem"),
        ("bow out", "Stern", "rows.5.name", "already in row 4"),
        ("bow out", "x" * 41, "rows.4.name", "at most 40"),
        ("out;;1;;", "out;;1;2;", "rows.4.impetus", "only for the kind move"),
        (", tsuki", ", tsuky", "rows.5.ban", 'No move is named "tsuky"'),
        ("reputation", "reputaton", "rows.1.F", 'Did you mean "reputation"'),
        ("reputation", "copie", "rows.1.copies", "Column D already"),
        ("impetus", "notes", "rows.1.impetus", 'Add a column "impetus"'),
        ("yes;;", "yes;0;", "rows.4.withdraw", "0 could mean"),
        ("move;tsuki", 'move;"tsuki', "rows.3", "never closed"),
        ("kind;", "move;early;red;1;1\nkind;", "rows.1", "above the header"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused_by_row_and_column(old, new, field, says):
    found = errors(CLEAN.replace(old, new))
    assert list(found) == [field]
    assert says in found[field]


def test_a_bare_comma_never_shifts_a_value_into_the_next_column():
    sheet = "kind,name,colours,copies,impetus,draw,discard\nmove,a,red,2,1,2,0,\nmove,b,red,2,1,,\n"
    assert list(errors(sheet)) == ["rows.2"]


def test_zeros_that_only_fill_a_column_mean_nothing():
    sheet = (
        "kind;name;colours;copies;impetus;steal;withdraw\nmove;a;A;9;1;no;0\nstratagem;b;;1;0;x;0"
    )
    ruleset = read(sheet)
    assert [card["effect"] for card in ruleset["moves"] + ruleset["extras"]] == [
        {},
        {"steal": True},
    ]


def test_all_faults_come_at_once_in_the_rows_order_and_the_designers_language():
    found = errors(ITALIAN.replace("3,00", "tre").replace("Giudice", "arbitro"), "it")
    assert list(found) == ["rows.7.copies", "rows.9.kind"]
    assert found["rows.7.copies"] == (
        'Riga 7, colonna D (Copie): Scrivi un numero intero da 0 a 500, non "tre".'
    )


def test_no_more_than_twenty_faults_are_listed():
    assert len(errors(CLEAN + "trick;x\n" * 100)) == 20


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "empty"),
        (text_of(ROWS[1:]), "No row names the columns"),
        (text_of(ROWS[:1]), "no move"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a workbook nor"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as .xlsx"),
        (CLEAN + "x" * 2**20, "over 1 MiB"),
        (CLEAN + "x\n" * 100_000, "far more than a card list"),
        (CLEAN + "x;" * 100_000, "far more than a card list"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_card_list_is_refused_as_a_whole(data, says):
    assert says in errors(data)["file"]
