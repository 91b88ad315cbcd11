"""A ranger's companion: its first sheet, and the options that it gains with levels."""

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.book import CompanionOption
from woundmark.rules.model.creature import Build, Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.values import Track
from woundmark.rules.sheets.attacks import read_attack, with_standard
from woundmark.rules.sheets.presets import abilities_of
from woundmark.text import clean, counted, same_words


def new_companion(rules: Rules, name: str, ranger: str) -> Creature:
    kind = rules.companions
    if kind is None:
        raise BadInput(f"The {rules.game} game has no companions.")
    ranger = clean(ranger, "A ranger's name")
    companion = Creature(name, Track(), Track(kind.stress), build=Build(evasion=kind.evasion), companion_of=ranger)
    return with_standard(companion, read_attack(rules, kind.attack))


def check_companion(rules: Rules, companion: Creature) -> None:
    if rules.companions is None:
        raise BadInput(f"The {rules.game} game has no companions.")
    if companion.adversary or companion.death_moves or companion.status not in ("standing", "defeated"):
        raise BadInput(f"{companion.name} is a companion: it is on the party's side, and makes no death move.")
    if companion.hp.max or not companion.stress.max:
        raise BadInput(f"{companion.name} is a companion: it has no HP, and needs at least 1 Stress slot.")


def option_named(rules: Rules, typed: str) -> CompanionOption | None:
    """One that was taken before has a number after its name."""
    name = typed.rstrip("0123456789 ")
    return next((option for option in rules.book.companion_options.values() if same_words(option.name, name)), None)


def options_taken(creature: Creature) -> list[Ability]:
    return [ability for ability in creature.abilities if ability.origin == "companion"]


def abilities_for(rules: Rules, creature: Creature, text: str) -> list[Ability]:
    """As `abilities_of`, where a companion or a ranger can also name their options."""
    option = None if creature.adversary or ":" in text else option_named(rules, text)
    if option is None or (creature.is_character and not option.is_the_rangers):
        return abilities_of(rules, text)
    if creature.is_companion and option.is_the_rangers:
        raise BadInput(f"{option.name} is for {creature.companion_of} to use. Add it to their sheet.")
    return [_once_more(rules, creature, option)]


def _once_more(rules: Rules, creature: Creature, option: CompanionOption) -> Ability:
    """Adding one that can be taken only once, and has been, is no error."""
    taken = {ability.name for ability in options_taken(creature)}
    for number, line in enumerate(option.lines, 1):
        name = option.name if number == 1 else f"{option.name} {number}"
        if name not in taken or len(option.lines) == 1:
            [ability] = abilities_of(rules, f"{name}: {line}", "companion") if line else [Ability(name)]
            return replace(ability, origin="companion")
    raise NotAllowed(f"{creature.name} can take {option.name} only {counted(len(option.lines), 'time')}.")
