"""Which foes belong together, going by their words."""

import re
from functools import cached_property

from woundmark.rules import Creature
from woundmark.rules.model.parts import Damage, Summon
from woundmark.text import fold
from woundmark.words.themes import listed_as, marks_a_sort, sorts_of, stems

STRANGERS, SAME_SORT, CLOSE_KIN = range(3)


class FoeProfile:
    """A kind of foe, with what its stat block says of its company."""

    def __init__(self, creature: Creature, party_tier: int) -> None:
        self.creature = creature
        self.role = creature.role_name
        self.tier = creature.tier or party_tier

    @cached_property
    def sorts(self) -> set[str]:
        return sorts_of(self.creature)

    @cached_property
    def summons(self) -> list[Summon]:
        parts = [part for ability in self.creature.abilities for part in ability.parts]
        return [each for part in parts for each in part.every_effect() if isinstance(each, Summon) and each.name]

    @cached_property
    def hurts_several(self) -> bool:
        parts = [part for ability in self.creature.abilities for part in ability.parts if part.reach.most != 1]
        return any(isinstance(each, Damage) for part in parts for each in part.every_effect())

    @property
    def original(self) -> tuple[str, str]:
        """The same for a stat block and its scaled copies, which keep its description under any name."""
        return self.role, self.creature.description or re.sub(r" \(Tier \d+\)$", "", self.creature.name)

    def kinship(self, other: "FoeProfile") -> int:
        """Close kin share a name, or one summons the other."""
        is_of_its_sort = bool(self.sorts & other.sorts)
        shared = any(word in other._name for word in self._name)
        if shared and self._name[0] == other._name[0] and not marks_a_sort(self._name[0]):
            return CLOSE_KIN  # a gang's name, which any sort may bear
        if (shared and is_of_its_sort) or self._calls(other) or other._calls(self):
            return CLOSE_KIN
        return SAME_SORT if is_of_its_sort else STRANGERS

    def clashes_with(self, other: "FoeProfile") -> bool:
        """Two Leaders, two mobs of Minions, or two forms of a Solo, such as "Lich: Risen" and "Lich: Unbound"."""
        if self.role == other.role == "solo":
            return _before_its_form(self.creature.name) == _before_its_form(other.creature.name)
        return self is other or (self.role == other.role and self.role in ("leader", "minion"))

    @cached_property
    def _name(self) -> list[str]:
        return [word for word in stems(self.creature.name) if word not in listed_as("common")]

    def _calls(self, other: "FoeProfile") -> bool:
        return any(fold(each.name) == fold(other.creature.name) for each in self.summons)


def later_phases(foes: list[FoeProfile]) -> set[FoeProfile]:
    """Solos that another turns into, so that its fight has them already."""
    solos = [each for each in foes if each.role == "solo"]
    names = {fold(summon.name) for each in solos for summon in each.summons if summon.replaces}
    return {each for each in solos if fold(each.creature.name.rpartition(":")[2]) in names}


def _before_its_form(name: str) -> str:
    return fold(re.split(r"[:·(]", name)[0])
