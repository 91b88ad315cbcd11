"""What a scaled creature summons: copies that have moved by as many tiers as it has."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.odds.prepare.scaling.naming import name_at, plural
from woundmark.odds.prepare.scaling.parts import with_summons
from woundmark.rules import Ability, Creature
from woundmark.rules.engine import Library
from woundmark.rules.model.parts import Summon
from woundmark.text import fold


class Followers:
    """`names` has the copies that are being made already, by their originals' names."""

    def __init__(self, library: Library | None, shift: int, tiers: Iterable[int], names: dict[str, str]) -> None:
        self._library, self._shift, self._tiers = library, shift, sorted(tiers)
        self._names = names
        self.to_scale: list[tuple[Creature, int]] = []  # each with its new tier

    def within(self, ability: Ability, owner: Creature) -> tuple[Ability, list[str]]:
        """It, summoning the copies, and the names of those that it summons as before."""
        names, stay = summoned_in(ability), []
        for name in names:
            mention = _mention(name, ability.text, [owner.name_in_text, *names])
            copy = self._copy_of(name) if mention or not ability.text else None
            if copy is None:
                stay.append(name)
                continue
            ability = replace(ability, parts=with_summons(ability.parts, name, copy))
            if mention:  # in quotes, so that the text is read as the whole name
                text = ability.text
                ability = replace(ability, text=f'{text[: mention.start()]}"{copy}"{text[mention.end() :]}')
        return ability, stay

    def _copy_of(self, name: str) -> str | None:
        model = self._find(name)
        if model is None or model.tier not in self._tiers or not model.adversary:
            return None
        tier = min(max(model.tier + self._shift, self._tiers[0]), self._tiers[-1])
        if tier == model.tier:
            return None
        if model.name not in self._names:
            self._names[model.name] = copy = name_at(model, tier)
            earlier = self._find(copy)
            if earlier is None or fold(earlier.name) != fold(copy):
                self.to_scale.append((model, tier))
        return self._names[model.name]

    def _find(self, name: str) -> Creature | None:
        with suppress(BadInput):
            return self._library(name) if self._library else None
        return None


def summoned_in(ability: Ability) -> list[str]:
    effects = [effect for part in ability.parts for effect in part.every_effect()]
    return list(dict.fromkeys(effect.name for effect in effects if isinstance(effect, Summon) and effect.name))


def _mention(name: str, text: str, names: list[str]) -> re.Match[str] | None:
    """Not within another of the `names`. "The Rat" may be the Rat King who calls them, so it is the last resort."""
    spellings = sorted({form for each in names for form in (each, plural(each))}, key=len, reverse=True)
    pattern = rf"[\"“]?(?<!\w)({'|'.join(map(re.escape, spellings))})(?!\w)[\"”]?"
    found = [each for each in re.finditer(pattern, text, re.IGNORECASE) if _spells(each[1], name)]
    newcomers = [each for each in found if not text[: each.start()].casefold().endswith("the ")]
    return newcomers[0] if newcomers else found[-1] if found else None


def _spells(words: str, name: str) -> bool:
    return fold(words) in (fold(name), fold(plural(name)))
