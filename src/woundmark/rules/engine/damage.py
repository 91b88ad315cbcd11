"""Rolling a use's damage once, and making of it a hit for each target."""

from msgspec.structs import replace

from woundmark.dice import Dice
from woundmark.errors import BadInput
from woundmark.rules.engine import boosts, typed_totals
from woundmark.rules.engine.compiled.damage_terms import DamageTerms, Scaling, mixed
from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.damage_dice import DamageRoll, RolledDamage
from woundmark.rules.engine.defense.lookup import defense_against
from woundmark.rules.engine.plan import DealDamage, plan_of
from woundmark.rules.engine.sharing import shares_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import NOTHING_DECLARED, Impact, IncomingHit, MoveUse
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.modifiers import DAMAGE_BONUS, DAMAGE_INSTEAD, DAMAGE_TIMES, HALF_DAMAGE, OWN_DAMAGE

Shares = list[tuple[int, str]]  # how much there is of each type


def deal_damage(fight: Fight, use: MoveUse, impacts: list[Impact]) -> None:
    """Give a hit to each target that damage follows."""
    struck: list[tuple[Impact, DealDamage, DamageTerms]] = []
    for impact in impacts:
        damage = damage_that_follows(impact)
        if damage is not None:
            struck.append((impact, damage, plan_of(use.move).damage_terms(damage, modifiers_that_count(impact))))
    dice = DamageRoll(fight, use)
    is_called = bool(use.declaration.damage)
    if len(struck) > 1 and not is_called:
        _roll_in_order(dice, [(impact, terms) for impact, _, terms in struck if terms.is_rolled])
    for impact, damage, terms in struck:
        shares = _shares(fight, dice, terms, impact)
        kind = _kind_of_hit(terms, shares, impact, damage.is_halved(impact))
        impact.hit = IncomingHit(kind, max(0, _total(shares)))
        if is_called and _types_in_the_total(terms, impact):
            _check_split_is_needless(impact, kind)
    if fight.log and is_called and struck and struck[0][2].is_rolled:
        typed_totals.remind_of_damage(fight, struck[0][2], struck[0][0])
    if struck and struck[0][2].shared is not None:
        _share_out(dice, struck[0][2].shared, [impact for impact, _, _ in struck])
    if use.partner is None or not struck:
        return
    for impact, _, _ in struck:
        impact.effects += plan_of(use.partner.move).effects
    if not is_called:
        _add_partner(fight, use.partner, [impact for impact, _, _ in struck])


def damage_that_follows(impact: Impact) -> DealDamage | None:
    for damage in plan_of(impact.use.move).damages:
        if damage.follows(impact) and damage.applies(impact):
            return damage
    return None


def modifiers_that_count(impact: Impact) -> tuple[OwnedModifier, ...]:
    """Of those that depend on the moment: the attacker's own, then the target's, then the boosts."""
    plan, target = plan_of(impact.use.move), impact.target
    counted = [modifier for modifier in plan.damage_modifiers if modifier.applies(target, impact)]
    if plan.is_attack:
        for modifier in target.moveset.on_attackers:
            if modifier.kind.what is DAMAGE_BONUS and modifier.applies(impact.use.actor, impact):
                counted.append(modifier)
    for boost in impact.boosts:
        for modifier in boost.move.modifiers:
            if modifier.kind.whose is OWN_DAMAGE and modifier.applies(target, impact):
                counted.append(modifier)
    return tuple(counted)


def _roll_in_order(dice: DamageRoll, struck: list[tuple[Impact, DamageTerms]]) -> None:
    """The weapon's dice come first, then bonuses that come by themselves, and only then the boosts."""
    if not any(terms.bonuses or impact.advantage for impact, terms in struck):
        return
    for impact, terms in sorted(struck, key=lambda pair: -pair[0].advantage):
        dice.main(terms, impact)
    named = [boost.move for boost in dice.use.boosts]
    for impact, terms in struck:
        for bonus in terms.bonuses:
            if bonus.move not in named:
                dice.bonus(bonus, impact)


def _shares(fight: Fight, dice: DamageRoll, terms: DamageTerms, impact: Impact) -> Shares:
    """The damage of each type, with its critical, and doubled or halved by the attacker."""
    if not terms.is_rolled:
        return [(1, terms.type)]  # a fixed severity needs only to land
    if not terms.scaling.times:
        return [(0, terms.type)]
    is_called = _is_called(terms, impact)
    rolls = _rolls(dice, terms, impact, is_called)
    is_critical = _is_critical(impact)
    shares: Shares = []
    for rolled, damage_type in rolls:
        shares.append((rolled.total + rolled.critical_bonus if is_critical else rolled.total, damage_type))
    if len(shares) > 1:
        shares = _merged(shares, fight.rules.mixed_types)
    if is_critical and fight.log and not dice.has_told_critical:
        bonus = sum([rolled.critical_bonus for rolled, _ in rolls])
        if bonus:
            dice.has_told_critical = True
            fight.log.say(impact.use.actor, "critical_bonus", bonus=bonus, damage=max(0, _total(shares)))
    if terms.scaling.changes_damage:
        return _scaled(fight, terms, _late_scaling(terms, impact) if is_called else terms.scaling, impact, shares)
    return shares


def _is_called(terms: DamageTerms, impact: Impact) -> bool:
    """Whether the table's total stands. It does not if other dice were remembered later to take its place."""
    if not impact.use.declaration.damage:
        return False
    return not (DAMAGE_INSTEAD in terms.behind and _is_remembered_later(terms.source.name, impact))


def _is_remembered_later(name: str | None, impact: Impact) -> bool:
    return any(boost.aid is not None and boost.move.name == name for boost in impact.boosts)


def _is_critical(impact: Impact) -> bool:
    if impact.use.declaration.critical:
        return True
    if impact.check is None or not impact.check.critical:
        return False
    plan = plan_of(impact.use.move)
    return plan.is_attack and not plan.is_reaction_roll


def _is_in_the_total(bonus: OwnedModifier, impact: Impact) -> bool:
    return not any(boost.aid is not None and boost.move is bonus.move for boost in impact.boosts)


def _types_in_the_total(terms: DamageTerms, impact: Impact) -> list[str]:
    """The further types that a bare total holds, in a game where each meets its own defense."""
    said = impact.use.declaration
    if impact.target.rules.mixed_types or said.type or said.damage[0][1] or not _is_called(terms, impact):
        return []
    typed = [bonus for bonus in terms.bonuses if bonus.words and bonus.words[0] != terms.type]
    return [bonus.words[0] for bonus in typed if _is_in_the_total(bonus, impact)]


def _check_split_is_needless(impact: Impact, hit: Hit) -> None:
    if impact.target.hp and defense_against(impact).stages.minds_the_shares():
        form = " + ".join([f"N {damage_type}".strip() for _, damage_type in hit.shares])
        message = f'The damage types matter to {impact.target.name}. Say how much there is of each: "{form}".'
        raise BadInput(message, needs="damage")


def _rolls(dice: DamageRoll, terms: DamageTerms, impact: Impact, is_called: bool) -> list[tuple[RolledDamage, str]]:
    """All that adds up to the damage, each with its type. A total that was called holds all but what came later."""
    declaration = impact.use.declaration
    rolls: list[tuple[RolledDamage, str]] = []
    if is_called:
        for place, (amount, damage_type) in enumerate(declaration.damage):
            rolls.append((dice.once(place, amount, ""), damage_type or terms.type))
        rolls += [(RolledDamage(Dice(), 0, []), damage_type) for damage_type in _types_in_the_total(terms, impact)]
    else:
        rolls.append((dice.main(terms, impact), terms.type))
    main_type = rolls[0][1]
    for bonus in terms.bonuses:
        if not (is_called and _is_in_the_total(bonus, impact)):
            rolls.append((dice.bonus(bonus, impact), bonus.words[0] if bonus.words else main_type))
    for place, (amount, damage_type) in enumerate(declaration.added_damage):
        rolls.append((dice.once(("add", place), amount, "added"), damage_type or main_type))
    return rolls


def _merged(shares: Shares, types_mix: bool) -> Shares:
    """One share for each type, or in a game whose types mix, one that has them all."""
    by_type: dict[str, int] = {}
    for amount, damage_type in shares:
        by_type[damage_type] = by_type.get(damage_type, 0) + amount
    if types_mix and len(by_type) > 1:
        return [(_total(shares), mixed(by_type))]
    return [(amount, damage_type) for damage_type, amount in by_type.items()]


def _late_scaling(terms: DamageTerms, impact: Impact) -> Scaling:
    """A total that was called is the first target's, and holds all but what was remembered later."""
    move, multiplied_by = impact.use.move, terms.behind.get(DAMAGE_TIMES)
    # Doubling beside half on a success is "double on a failure", and the total is what a success takes.
    is_for_a_failure = multiplied_by == move.name and move.part.save is not None and move.part.save.half
    times = terms.scaling.times if is_for_a_failure or _is_remembered_later(multiplied_by, impact) else 1
    is_still_to_halve = impact.place > 0 or _is_remembered_later(terms.behind.get(HALF_DAMAGE), impact)
    return Scaling(times, terms.scaling.halved and is_still_to_halve)


def _scaled(fight: Fight, terms: DamageTerms, scaling: Scaling, impact: Impact, shares: Shares) -> Shares:
    scaled = [(scaling.applied(fight.rules, amount), damage_type) for amount, damage_type in shares]
    if fight.log and scaling.changes_damage:
        changes = {DAMAGE_TIMES: f"×{scaling.times}"} if scaling.times > 1 else {}
        if scaling.halved:
            changes[HALF_DAMAGE] = "halved"
        how = " and ".join(changes.values())
        name = " and ".join(dict.fromkeys([terms.behind[kind] for kind in changes]))
        actor, target = impact.use.actor, impact.target
        fight.log.say(actor, "multiplied", feature=name, how=how, target=target.name, damage=_total(scaled))
    return scaled


def _kind_of_hit(terms: DamageTerms, shares: Shares, impact: Impact, saved_for_half: bool) -> Hit:
    """As the table's words and the reaction roll change it."""
    said, hit = impact.use.declaration, terms.hit
    if said is NOTHING_DECLARED and len(shares) == 1 and not impact.saved:
        return hit
    if said.type:
        shares = [(_total(shares), said.type)]
    only_type: str | None = None
    by_type: Shares = []
    if len(shares) == 1:
        only_type = shares[0][1] or None
    else:
        by_type = [(max(0, amount), damage_type) for amount, damage_type in shares]
    return replace(
        hit,
        type=only_type,
        shares=tuple(by_type),
        direct=hit.direct or said.direct,
        half=said.half or saved_for_half or impact.target in said.halved,
        no_evasion=hit.no_evasion or said.no_evasion,
        lose_slot=hit.lose_slot or said.lose_slot,
    )


def _total(shares: Shares) -> int:
    total = 0
    for amount, _ in shares:
        total += amount
    return total


def _share_out(dice: DamageRoll, sharing: OwnedModifier, impacts: list[Impact]) -> None:
    """The first target's damage is divided among all, and then each takes dice of its own."""
    first = impacts[0].hit
    assert first is not None
    for impact, share in zip(impacts, shares_of(first.amount, impacts), strict=True):
        own = dice.once((sharing, impact.place), sharing.dice(impact.target, impact), sharing.move.name)
        assert impact.hit is not None
        impact.hit.amount = share + own.total + (own.critical_bonus if _is_critical(impact) else 0)


def _add_partner(fight: Fight, partner: MoveUse, impacts: list[Impact]) -> None:
    """A Tag Team's damage is one hit. Which of the two types it has is settled when it arrives."""
    theirs = [Impact(partner, impact.target) for impact in impacts]
    for impact, other in zip(impacts, theirs, strict=True):
        other.check, other.success = impact.check, True
    boosts.after_roll(fight, partner, theirs)
    deal_damage(fight, partner, theirs)
    for impact, other in zip(impacts, theirs, strict=True):
        if impact.hit is not None and other.hit is not None:
            impact.hit.amount += other.hit.amount
            impact.hit.other_type = other.hit.kind.type
            impact.effects += other.effects
