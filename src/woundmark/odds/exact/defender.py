"""The defender's half of a question: what an attack meets as its tracks run down, as the engine works it out."""

from itertools import product

from msgspec import Struct

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.odds.exact.followed import is_bare, is_followed_reaction, is_incoming, with_followed_parts
from woundmark.odds.exact.reactions import WeighedReaction, can_mark_stress, weighed
from woundmark.rules import Attack, Creature, Hit, Ruleset
from woundmark.rules.model.amounts import is_steady, stats
from woundmark.rules.model.parts import Modify
from woundmark.rules.sheets.readings import holders
from woundmark.rules.summary.roll import RollSummary
from woundmark.rules.summary.target import TargetProbe, TargetSummary

Levels = tuple[int, ...]  # the HP, Armor Slots, Stress and Hope that are left
HP, SLOTS, STRESS, HOPE = TRACKS = range(4)
# By the first word of a reading, the track that it looks at.
_TRACK_OF = {"hp": HP, "bloodied": HP, "slots": SLOTS, "stress": STRESS, "hope": HOPE}


class Defender(Struct, frozen=True):
    """A creature against one kind of attack. Two that are equal have the same odds."""

    levels: Levels  # 0 for what it has no way to spend
    targets: tuple[TargetSummary, ...]  # each way that an attack can find it, with the present one first
    watched: Levels = (0, 0, 0, 0)  # above these levels, more changes nothing of how an attack finds it
    places: tuple[tuple[Levels, int], ...] = ()  # which of `targets` goes with levels that are cut to `watched`
    uses: tuple[tuple[str, int], ...] = ()  # that are left, of each limited ability
    damage_bonuses: tuple[Modify, ...] = ()  # for its attackers
    reaction_roll: RollSummary | None = None
    reactions: tuple[WeighedReaction, ...] = ()


def defender_of(rules: Ruleset, target: Creature, attack: Attack, hit: Hit, *, once: bool = False) -> Defender:
    """With `once`, only as it stands now."""
    bare = None if attack.save else bare_defender(rules, target)
    if bare:
        return bare
    target = with_followed_parts(rules, target)
    probe = TargetProbe(rules, target, attack, hit)
    fighter = probe.fighter
    defenses = [move for move in fighter.moveset.protections if move.compiled.is_defense]
    reactions = [move for move in fighter.moveset.moves if is_followed_reaction(move.part)]
    spenders = defenses + reactions
    held = (fighter.hp, fighter.slots, fighter.stress, fighter.hope)
    spends_stress = any(can_mark_stress(move.part) for move in spenders)
    spends_hope = any(move.part.price.hope for move in spenders)
    levels = (held[HP], held[SLOTS], held[STRESS] if spends_stress else 0, held[HOPE] if spends_hope else 0)
    uses = {move.name: probe.uses_left(move) for move in spenders if move.part.uses}
    if not once:
        _check_boxes(target.name, sum(levels) + sum(uses.values()))

    damage_bonuses, reaction_roll = probe.damage_bonuses(), probe.reaction_roll()
    with_chances = tuple(weighed(move, probe) for move in reactions)
    watched = (0, 0, 0, 0) if once else _watched(target, levels)
    targets, places = _targets(probe, held, watched)
    if len(targets) == 1:
        watched, places = (0, 0, 0, 0), ()
    return Defender(levels, targets, watched, places, tuple(uses.items()), damage_bonuses, reaction_roll, with_chances)


def bare_defender(rules: Ruleset, target: Creature) -> Defender | None:
    """None unless its sheet tells all, which spares setting up a fight."""
    if not is_bare(target):
        return None
    return Defender((target.hp.left, target.armor.left, 0, 0), (TargetSummary.of_sheet(rules, target),))


def check_target(target: Creature, *, once: bool = False) -> None:
    hp = target.hp.left
    if target.is_companion:
        raise NotAllowed(f"{target.name} has no HP to lose: a companion marks one Stress for any damage.")
    if not hp:
        raise NotAllowed(f"{target.name} {'has no HP to lose' if target.environment else 'is already at 0 HP'}.")
    if once:
        return
    if not target.has_hp:
        raise BadInput(f"{target.name} has no HP given, and so never drops.", needs="hp")
    _check_boxes(target.name, hp + target.armor.left)


def _check_boxes(name: str, boxes: int) -> None:
    if boxes > limits.ODDS_BOXES:
        raise OverLimit(
            f"Odds follow a defender through at most {limits.ODDS_BOXES} boxes of HP, slots, Stress, Hope and uses. "
            f"{name} has {boxes:,}."
        )


def _watched(target: Creature, levels: Levels) -> Levels:
    """Every level of a track that its defenses read, and in any case whether Stress has run out."""
    watched = [0, 0, min(1, levels[STRESS]), 0]
    for amount in _defensive_amounts(target):
        for stat in stats(amount):
            track = _TRACK_OF.get(stat.split()[0])
            if track is not None and not is_steady(stat):
                watched[track] = levels[track]
    return tuple(watched)


def _defensive_amounts(target: Creature) -> list[str]:
    amounts = []
    for part in (part for holder in holders(target) for part in holder.parts):
        for modifier in part.modifiers:
            if is_incoming(modifier.kind):
                amounts.append(modifier.amount)
                amounts += [amount for test in part.tests + modifier.tests for amount in test.amounts]
    return amounts


def _targets(
    probe: TargetProbe, held: Levels, watched: Levels
) -> tuple[tuple[TargetSummary, ...], tuple[tuple[Levels, int], ...]]:
    """Ask the engine at each of the watched levels. The highest of a track stands for all that is held."""
    targets: dict[TargetSummary, int] = {}
    places = []
    for levels in product(*[range(most, -1, -1) for most in watched]):
        real = [held[track] if levels[track] == watched[track] else levels[track] for track in TRACKS]
        if real[HP]:
            places.append((levels, targets.setdefault(probe.summary_at(*real), len(targets))))
    return tuple(targets), tuple(places)
