"""Giving a creature features, and switching, paying for and renewing them."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.rules.creature import Creature, Outcome
from woundmark.rules.derived import refit
from woundmark.rules.feature import EVERY_TYPE, Feature, Period
from woundmark.rules.feature_line import read_feature, read_types, write_feature
from woundmark.rules.sheet import Sheet
from woundmark.rules.steps import Step, step
from woundmark.text import fold

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset

_REDUCTION = "Reduction"


def with_features(rules: "Ruleset", creature: Creature, sheet: Sheet) -> Creature:
    """Add the sheet's features. Its resistances and its reduction are features too."""
    if not (sheet.features or sheet.resist or sheet.immune or sheet.vulnerable_to or sheet.reduce is not None):
        return creature
    new = [read_feature(rules, line) for line in sheet.features[: limits.FEATURES + 1]]
    new += [Feature(f"Resists {kind}", resist=(kind,)) for kind in _types(rules, sheet.resist)]
    new += [Feature(f"Immune to {kind}", immune=(kind,)) for kind in _types(rules, sheet.immune)]
    new += [Feature(f"Vulnerable to {kind}", vulnerable=(kind,)) for kind in _types(rules, sheet.vulnerable_to)]
    if sheet.reduce is not None:
        creature = replace(creature, features=tuple(f for f in creature.features if f.name != _REDUCTION))
        if (amount := str(parse(str(sheet.reduce)))) != "0":
            new.append(Feature(_REDUCTION, reduce=amount))
    return _with(rules, creature, new)


def add_feature(rules: "Ruleset", creature: Creature, feature: str) -> Outcome:
    """Give a preset, or a feature written as `Name: effects`."""
    new = read_feature(rules, feature)
    if any(fold(old.name) == fold(new.name) for old in creature.features):
        raise NotAllowed(f"{creature.name} already has {new.name}. Remove it first to change it.")
    told = step("feature_added", feature=new.name, effect=write_feature(new))
    return Outcome(refit(rules, _with(rules, creature, [new])), (told,))


def remove_feature(rules: "Ruleset", creature: Creature, name: str) -> Outcome:
    gone = creature.features[creature.find_feature(name)]
    kept = tuple(feature for feature in creature.features if feature is not gone)
    return Outcome(refit(rules, replace(creature, features=kept)), (step("feature_removed", feature=gone.name),))


def switch_feature(rules: "Ruleset", creature: Creature, name: str, on: bool) -> Outcome:
    """Switching a stance on spends a use, and whatever else it costs."""
    place = creature.find_feature(name)
    feature = creature.features[place]
    if feature.on == on:
        raise NotAllowed(f"{creature.name}'s {feature.name} is already {'on' if on else 'off'}.")
    steps = [step("feature_on" if on else "feature_off", feature=feature.name)]
    creature = changed(creature, place, replace(feature, on=on))
    if on and feature.stance:
        check_price(creature, [feature])
        creature = pay(creature, place, feature.uses > 0, steps)
    return Outcome(refit(rules, creature), tuple(steps))


def check_price(creature: Creature, features: Collection[Feature]) -> None:
    """Too little Hope bars nothing, since Hope is also earned on rolls that woundmark never sees."""
    for feature in features:
        if feature.is_spent:
            raise NotAllowed(f"{creature.name}'s {feature.name} is spent until the next {feature.per}.")
    if (stress := sum(feature.stress for feature in features)) > creature.stress.left:
        raise NotAllowed(f"That costs {stress} Stress, and {creature.name} has {creature.stress.left} left.")


def pay(creature: Creature, place: int, spends_use: bool, steps: list[Step]) -> Creature:
    feature = creature.features[place]
    short = feature.hope - creature.hope.left
    creature = replace(creature, stress=creature.stress.mark(feature.stress), hope=creature.hope.mark(feature.hope))
    for price, what, track in (
        (feature.stress, "Stress", creature.stress),
        (feature.hope, "Hope", creature.hope),
    ):
        if price:
            steps.append(step("paid", feature=feature.name, price=price, what=what, left=track.left, max=track.max))
    if short > 0:
        steps.append(step("short_of_hope", short=short))
    if spends_use:
        creature = changed(creature, place, feature := replace(feature, used=feature.used + 1))
        if feature.is_spent:
            steps.append(step("used_up", feature=feature.name, per=feature.per))
    return creature


def renew(rules: "Ruleset", creature: Creature, periods: Collection[Period]) -> Outcome:
    """End stances, and give back the uses that return with any of these periods."""
    steps = tuple(step("feature_off", feature=f.name) for f in creature.features if f.stance and f.on)
    features = tuple(
        replace(f, on=f.on and not f.stance, used=0 if f.per in periods else f.used) for f in creature.features
    )
    return Outcome(refit(rules, replace(creature, features=features)), steps)


def changed(creature: Creature, place: int, feature: Feature) -> Creature:
    return replace(creature, features=(*creature.features[:place], feature, *creature.features[place + 1 :]))


def check_features(rules: "Ruleset", creature: Creature) -> None:
    """Refuse what this creature could never use, and more than a hit can weigh at once."""
    features, lacks = creature.features, rules.kind(creature).lacks
    for feature in features:
        for kind in {*feature.resist, *feature.immune, *feature.vulnerable, *feature.types} - {EVERY_TYPE}:
            rules.defense_type(kind)
        if feature.hope and "hope" in lacks:
            raise BadInput(f"{feature.name} costs Hope, which {creature.name} cannot have.")
        if (feature.slots or feature.changes_slots) and "armor_slots" in lacks:
            raise BadInput(f"{feature.name} is about Armor Slots, which {creature.name} cannot have.")
    for count, most, what in (
        (len(features), limits.FEATURES, "features"),
        (sum(f.is_choice for f in features), limits.CHOICES, "features that are a choice"),
        (sum(f.step_down > 0 for f in features), limits.STEP_DOWNS, "features that step down"),
        (sum(f.reduction.faces for f in features), limits.REDUCTION_FACES, "faces on its reduction dice"),
    ):
        if count > most:
            raise OverLimit(f"A creature can have at most {most} {what}.")


def _types(rules: "Ruleset", texts: Iterable[str]) -> list[str]:
    return [kind for text in texts for kind in read_types(rules, text)]


def _with(rules: "Ruleset", creature: Creature, new: list[Feature]) -> Creature:
    """A feature replaces one of the same name, but the same feature again keeps its state."""
    features = {fold(feature.name): feature for feature in creature.features}
    for feature in new:
        old = features.get(fold(feature.name))
        if old is None or write_feature(old) != write_feature(feature):
            features[fold(feature.name)] = feature
    creature = replace(creature, features=tuple(features.values()))
    check_features(rules, creature)
    return creature
