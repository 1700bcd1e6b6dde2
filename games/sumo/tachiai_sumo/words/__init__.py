"""Sumo's words, for any ruleset."""

from contextlib import suppress
from typing import ClassVar

from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.words.lookup import Words
from tachiai_sumo.rules.cards import name_id
from tachiai_sumo.rules.ruleset_fields import OPTIONS
from tachiai_sumo.rules.settings import read_setting
from tachiai_sumo.words.cards import effect_text, value_text
from tachiai_sumo.words.differences import differences
from tachiai_sumo.words.rules import rules


class SumoWords(Words):
    SOURCES: ClassVar[tuple[str, ...]] = (*Words.SOURCES, "tachiai_sumo.words")

    def _part_title(self, part: str) -> str:
        with suppress(InvalidInput):
            option, value = read_setting(part, "")
            return self("setting", option=self(f"option.{option}"), value=value_text(self, value))
        return super()._part_title(part)

    def _part_about(self, part: str) -> str:
        with suppress(InvalidInput):
            option, _ = read_setting(part, "")
            return f"{self._part_title(part)}. {self(f'option.{option}.about')}"
        return super()._part_about(part)

    def card_text(self, card: Json) -> str:
        effect = effect_text(self, card)
        if "impetus" in card:
            return f"{self('effect.impetus', count=card['impetus'])} {effect}".strip()
        return effect or self("effect.none")

    def described(self, ruleset: Json) -> Json:
        """It also gives a card its name's `id`, where the two differ."""

        def with_text(card: Json) -> Json:
            id = name_id(card["name"])
            return (
                card | ({} if id == card["name"] else {"id": id}) | {"text": self.card_text(card)}
            )

        return ruleset | {deck: list(map(with_text, ruleset[deck])) for deck in ("moves", "extras")}

    def options(self, ruleset: Json) -> list[tuple[str, str]]:
        return [(self(f"option.{key}"), value_text(self, ruleset[key])) for key in OPTIONS]

    def rules(self, ruleset: Json) -> list[tuple[str, str]]:
        return rules(self, ruleset)

    def differences(self, before: Json, after: Json) -> list[str]:
        options = zip(self.options(before), self.options(after), strict=True)
        return [
            self("change.option", option=option, old=old, new=new)
            for (option, old), (_, new) in options
            if old != new
        ] + differences(self, before, after)


class TagSumoWords(SumoWords):
    SOURCES = (*SumoWords.SOURCES, "tachiai_sumo.words.tag")

    def rules(self, ruleset: Json) -> list[tuple[str, str]]:
        keys = ("ours", "sides", "ring", "tag", "duty")
        for_four = self("heading.tag"), " ".join(self(f"rules.tag.{key}") for key in keys)
        return [for_four, *super().rules(ruleset)]
