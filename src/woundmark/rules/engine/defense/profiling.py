"""A fighter's profile against one hit: its modifiers, with their tests passed and their amounts read."""

from woundmark.dice import Dice
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.tests import CompiledTest, SeverityTest, TypeTest, all_pass
from woundmark.rules.engine.compiled.totals import Totals
from woundmark.rules.engine.costs import least_spent
from woundmark.rules.engine.defense.profile import Profile, Protection
from woundmark.rules.engine.state.use import Impact, IncomingHit, MoveUse
from woundmark.rules.model import modifiers
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.modifiers import Modifier
from woundmark.rules.model.values import Severity, Thresholds


def profile_of(impact: Impact, hit: IncomingHit) -> tuple[Profile, list[Move]]:
    """With the move that each of its protections comes from."""
    protections, moves = [], []
    for move in _protecting_moves(impact, hit):
        for group in _groups(move, hit):
            protection = _protection(move, group, impact)
            if protection is not None:
                protections.append(protection)
                moves.append(move)
    moveset, more = impact.target.moveset, Totals()
    for modifier in moveset.changing:
        if modifier.applies(impact.attacker, impact):
            more.add(modifier.kind, modifier.dice(impact.attacker, impact).bonus)
    both = more.get(modifiers.THRESHOLDS)
    thresholds = moveset.sheet.thresholds.plus(both + more.get(modifiers.MAJOR), both + more.get(modifiers.SEVERE))
    evasion = (moveset.sheet.evasion or 0) + more.get(modifiers.EVASION)
    sheet = moveset.sheet
    return make_profile(moveset.rules, sheet, thresholds, evasion, sheet.minion, tuple(protections)), moves


def make_profile(
    rules: Rules,
    creature: Creature,
    thresholds: Thresholds,
    evasion: int,
    minion: int = 0,
    protections: tuple[Protection, ...] = (),
) -> Profile:
    major, severe = thresholds.major, thresholds.severe
    massive = rules.massive_threshold(creature, thresholds)
    taken_off = 0 if rules.rolls_to_hit else evasion
    return Profile(creature.name, creature.hp.max, major, severe, massive, taken_off, minion, protections)


def amount_against(modifier: OwnedModifier, impact: Impact) -> Dice:
    """A protection's amount against this hit. One that reads what is spent is weighed at the least."""
    attacker = impact.use.actor
    if "spent" not in modifier.amount.stats:
        return modifier.dice(attacker, impact)
    spending = MoveUse(impact.use.fight, modifier.move, least_spent(modifier.move))
    return modifier.dice(attacker, impact.seen_by(spending, impact.target))


def _protecting_moves(impact: Impact, hit: IncomingHit) -> list[Move]:
    """A defense that has already eased this hit counts as it was paid for, and is no longer a choice."""
    moveset, eased = impact.target.moveset, [condition.name for condition in hit.eased]
    moves = [move for move in moveset.protections if not (move.compiled.is_defense and move.name in eased)]
    return moves + [Move(moveset, condition, part) for condition in hit.eased for part in condition.parts]


def _groups(move: Move, hit: IncomingHit) -> list[list[OwnedModifier]]:
    """A defense is chosen whole. In any other part, a modifier with tests of its own is a protection by itself."""
    protecting = [each for each in move.modifiers if each.kind.protects]
    is_for_this_hit = move.compiled.is_defense or move.holder in hit.eased  # any other Evasion is on the sheet
    if is_for_this_hit and (move.moveset.rules.rolls_to_hit or hit.kind.can_be_evaded):
        protecting += [each for each in move.modifiers if each.kind is modifiers.EVASION]
    if move.compiled.is_defense:
        return [protecting]
    return [[each for each in protecting if not each.tests], *[[each] for each in protecting if each.tests]]


def _protection(move: Move, group: list[OwnedModifier], impact: Impact) -> Protection | None:
    """None if it would do nothing against this hit."""
    if not group:
        return None
    tests = move.compiled.tests + tuple([test for modifier in group for test in modifier.tests])
    if not all_pass(tuple([test for test in tests if not test.is_of_the_hit]), move, impact.attacker, impact):
        return None
    reduction, margin = _reduction(group, impact)
    if margin is None and impact.use.fight.rolls_to_hit and all(each.kind is modifiers.EVASION for each in group):
        return None
    totals = Totals()
    for modifier in group:
        totals.add(modifier.kind, max(0, amount_against(modifier, impact).bonus))
    is_choice = move.compiled.is_defense
    return Protection(
        move.name,
        resist=_types_of(group, modifiers.RESIST),
        immune=_types_of(group, modifiers.IMMUNE),
        vulnerable=_types_of(group, modifiers.VULNERABLE_TO),
        halve=totals.has(modifiers.HALVE),
        reduction=reduction,
        margin=margin,
        evasion=Dice() if impact.use.fight.rolls_to_hit else _sum_of(group, modifiers.EVASION, impact),
        step_down=totals.get(modifiers.STEP_DOWN),
        extra_slots=totals.get(modifiers.EXTRA_SLOTS),
        double_slots=totals.has(modifiers.DOUBLE_SLOTS),
        no_slots=totals.has(modifiers.NO_SLOTS),
        extra_hp=totals.get(modifiers.EXTRA_HP),
        types=_types_tested(move.moveset.rules, tests),
        severities=_severities_tested(tests),
        is_choice=is_choice,
        stress=move.cost.stress if is_choice else 0,
        hope=max(move.cost.hope, move.cost.fear) if is_choice else 0,
        limited=is_choice and move.cost.is_limited,
        spent_on=move.part.spent_on,
    )


def _reduction(group: list[OwnedModifier], impact: Impact) -> tuple[Dice, int | None]:
    """What comes off the damage. For a dodge that could succeed: what adds to Evasion, and the margin to beat."""
    for modifier in group:
        if modifier.kind is modifiers.EVASION and impact.margin is not None:
            amount = amount_against(modifier, impact)
            if amount.max > impact.margin:
                return amount, impact.margin
    return _sum_of(group, modifiers.REDUCE, impact), None


def _sum_of(group: list[OwnedModifier], kind: Modifier, impact: Impact) -> Dice:
    total = Dice()
    for modifier in group:
        if modifier.kind is kind:
            amount = amount_against(modifier, impact)
            total = Dice(total.pools + amount.pools, total.bonus + amount.bonus)
    return total


def _types_of(group: list[OwnedModifier], kind: Modifier) -> tuple[str, ...]:
    return tuple([word for modifier in group if modifier.kind is kind for word in modifier.words])


def _types_tested(rules: Rules, tests: tuple[CompiledTest, ...]) -> tuple[str, ...]:
    typed = [test for test in tests if isinstance(test, TypeTest)]
    return tuple([kind for kind in rules.types if any(test.accepts((kind,)) for test in typed)])


def _severities_tested(tests: tuple[CompiledTest, ...]) -> tuple[Severity, ...]:
    graded = [test for test in tests if isinstance(test, SeverityTest)]
    severities = (Severity.MINOR, Severity.MAJOR, Severity.SEVERE)
    return tuple([severity for severity in severities if any(test.accepts(severity) for test in graded)])
