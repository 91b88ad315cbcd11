"""A whole stat block at another tier, and an account of what changed."""

import re
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.prepare.numbers import numbers_of
from woundmark.odds.prepare.scaling.naming import NewName, name_at
from woundmark.odds.prepare.scaling.numbers import TierChange
from woundmark.odds.prepare.scaling.parts import ScaledParts, with_quotations
from woundmark.odds.prepare.scaling.summons import Followers, summoned_in
from woundmark.odds.prepare.scaling.wording import ScaledWords
from woundmark.rules import Ability, Creature, Ruleset, Sheet, Thresholds
from woundmark.rules.sheets.corrections import independent
from woundmark.rules.table import Summons, summons_finder
from woundmark.text import listed
from woundmark.words.abilities import attack_line, says


class Scaled(Struct, frozen=True):
    creature: Creature
    changes: list[tuple[str, str, str]]  # what it is, what it was, and what it is now
    not_scaled: list[tuple[str, str]]  # a feature's name, and what of it stays as it was
    original: Creature
    summoned: list["Scaled"] = []  # the copies that it summons, and that those do, which the library must be given


def scale(
    creature: Creature, tier: int, rules: Ruleset, name: str | None = None, *, library: Summons | None = None
) -> Scaled:
    """An unhurt copy that keeps its place beside the benchmarks. By default it is called "Bear (Tier 3)".

    Whatever it summons from `library` moves by as many tiers.
    """
    benchmarks = rules.benchmarks
    if not creature.adversary:
        raise NotAllowed(f"{creature.name} is a character, and goes up by levels.")
    if creature.tier is None:
        raise BadInput(f"{creature.name} has no tier to scale from. Edit it, and give it one.")
    benchmarks.of_tier(creature.tier)
    if tier == creature.tier:
        raise NotAllowed(f"{creature.name} is already of tier {tier}.")
    copies = {creature.name: name or name_at(creature, tier)}
    followers = Followers(summons_finder(library), tier - creature.tier, benchmarks.tiers, copies)
    scaled, summoned = _scaled(creature, tier, rules, name, followers), []
    while followers.to_scale:
        summoned.append(_scaled(*followers.to_scale.pop(0), rules, None, followers))
    return replace(scaled, summoned=summoned)


def _scaled(creature: Creature, tier: int, rules: Ruleset, name: str | None, followers: Followers) -> Scaled:
    old, not_scaled = independent(creature), list[tuple[str, str]]()
    change = TierChange(rules.benchmarks, old.role_name, old.tier or tier, tier, numbers_of(old)["damage"])
    abilities = []
    for ability in old.abilities:
        moved, stay = followers.within(_ability(ability, change, not_scaled), old)
        abilities.append(_still_checked(ability, moved))
        if stay:
            not_scaled.append((ability.name, f"the {listed(stay)} that it summons"))
    sheet = replace(_numbers(old, change), name=name or name_at(old, tier), tier=tier)
    new = rules.verified(rules.edit(replace(old, abilities=tuple(abilities)), sheet))
    if experience := re.search(r"\bExperience: ([^.]*\d[^.]*)", old.description):  # no benchmark says how they grow
        not_scaled.append(("its Experience", experience[1]))
    changes = _changes(old, new)
    if name and new.printed_name and not new.environment:
        new = rules.verified(_with_name_in_text(new, not_scaled))
    return Scaled(new, changes, not_scaled, creature)


def _with_name_in_text(creature: Creature, not_scaled: list[tuple[str, str]]) -> Creature:
    """In every feature or in none, since the texts are read by one name."""
    abilities = []
    for old in creature.abilities:
        name = NewName(creature.printed_name, creature.kind_name, summoned_in(old))
        if not name.fits(old.text):
            not_scaled.append(("its text", f"the name {creature.printed_name}, which there means this creature"))
            return creature
        left, parts = tuple(map(name.within, old.left)), with_quotations(old.parts, name.within)
        abilities.append(_still_checked(old, replace(old, text=name.within(old.text), left=left, parts=parts)))
    return replace(creature, abilities=tuple(abilities), printed_name=creature.kind_name)


def _numbers(old: Creature, change: TierChange) -> Sheet:
    if old.environment:
        return Sheet(evasion=old.evasion and change.difficulty(old.evasion))
    evasion = old.evasion and change.own_difficulty(old.evasion)
    thresholds = Thresholds(*change.thresholds(old.thresholds.major, old.thresholds.severe))
    hp = old.hp.max if old.minion else change.hp(old.hp.max)
    return Sheet(evasion=evasion, hp=hp, stress=change.stress(old.stress.max), thresholds=str(thresholds))


def _ability(old: Ability, change: TierChange, not_scaled: list[tuple[str, str]]) -> Ability:
    played = ScaledParts(old.parts, change)

    def reworded(text: str) -> ScaledWords:
        return ScaledWords(text, played.numbers, change)

    words = reworded(old.text)
    name = reworded(old.name if "(" in old.name else "")  # as in "Minion (3)"
    if old.text and not old.corrected and not played.numbers.keys() <= words.scaled | name.scaled:
        not_scaled.append((old.name, "all of it, since its text could not be made to agree"))
        return old
    if words.doubtful:
        not_scaled.append((old.name, f"the {listed(dict.fromkeys(words.doubtful))} in its text"))

    left = tuple(words.piece(each) if each in old.text else reworded(each).text for each in old.left)
    parts = with_quotations(played.parts, lambda text: reworded(text).text)
    return replace(old, name=name.text or old.name, parts=parts, text=words.text, left=left)


def _still_checked(old: Ability, new: Ability) -> Ability:
    if old.published and (new.name, new.text) != (old.name, old.text):
        # Its words are no longer the published ones, so only this keeps the reading that was checked.
        return replace(new, published=False, confirmed=True)
    return new


def _changes(old: Creature, new: Creature) -> list[tuple[str, str, str]]:
    was, now = _shown(old), _shown(new)
    changes = [(label, was[label], now[label]) for label in was]
    for before, after in zip(old.abilities, new.abilities, strict=True):
        if before.origin in ("standard", "attack"):
            changes.append(("Attack", attack_line(before), attack_line(after)))
        elif before.name != after.name:
            changes.append(("Feature", before.name, after.name))
        elif before.text != after.text:
            changes.append((after.name, *_passages(before.text, after.text)))
        elif before.parts != after.parts:
            changes.append((after.name, says(before, old).rstrip("."), says(after, new).rstrip(".")))
    return [(what, before, after) for what, before, after in changes if before != after]


def _passages(old: str, new: str) -> tuple[str, str]:
    """Only the sentences that differ."""
    pairs = [pair for pair in zip_longest(old.split(". "), new.split(". "), fillvalue="") if pair[0] != pair[1]]
    return " … ".join(pair[0] for pair in pairs).rstrip("."), " … ".join(pair[1] for pair in pairs).rstrip(".")


def _shown(creature: Creature) -> dict[str, str]:
    numbers = {"Difficulty": creature.evasion, "Thresholds": creature.thresholds}
    numbers |= {"HP": creature.hp.max, "Stress": creature.stress.max}
    return {label: str(number) for label, number in numbers.items()}
