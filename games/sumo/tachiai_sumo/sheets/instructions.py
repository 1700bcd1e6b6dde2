"""The tab of a written workbook that explains the other one."""

from tachiai_lab.sheets.grid import Table
from tachiai_shared.words import words_for
from tachiai_sumo.rules.limits import MAX_FLAVOUR
from tachiai_sumo.rules.ruleset_fields import PARTS
from tachiai_sumo.sheets.vocabulary import CHOICES, CONDITIONS, HEADINGS, KINDS, WORDS


def instructions(lang: str) -> Table:
    own, game = WORDS[lang], words_for("sumo", lang)
    rows: Table = [[own("help.use")]]
    for topic in ("cards", "effects", "clauses", "example", "by_bout"):
        about = own(f"help.{topic}.about", own_edge=CONDITIONS.spell("own_edge", lang))
        rows.append([own(f"help.{topic}"), about])
    rows += [[], [own("help.columns")]]
    for key in ("kind", "name", "colours", "copies", "impetus"):
        about = own(f"help.{key}.about", kinds=KINDS.listing()(own))
        rows.append([HEADINGS.spell(key, lang), about])
    rows.append([own("prose.flavour"), own("help.flavour.about", longest=MAX_FLAVOUR)])
    if lang != "en":
        rows.append([own("prose.translated"), own("help.translated.about")])
    for part, kinds in PARTS.items():
        about = f"{game(f'part.{part}.about')} ({KINDS.listing(kinds)(own)})"
        rows.append([HEADINGS.spell(part, lang), about])
    for group in ("on", "if", "option"):
        rows += [[], [own(f"help.{group}")]]
        keys = (key for key in CHOICES[group] if key != "always")
        rows += [[CHOICES[group].spell(key, lang), game(f"{group}.{key}.about")] for key in keys]
    return rows
