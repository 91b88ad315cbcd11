"""Questions of exact odds, from the words that people type.

Each function reads the campaign at once, and returns the calculation, which can then run on any thread.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark import odds
from woundmark.campaign import Campaign
from woundmark.campaign.state import held_by
from woundmark.errors import BadDice, BadInput, NotFound
from woundmark.queries.party import Stock, with_party
from woundmark.rules import Attack, Creature, Ruleset, Scene, Sheet, Track
from woundmark.rules.model.values import first
from woundmark.rules.sheets.attacks import read_attack
from woundmark.rules.table import read_damage
from woundmark.text import listed, matches

if TYPE_CHECKING:
    from woundmark.odds import Table, Tuning

_STARTS_AS_DICE = re.compile(r"(?:[^:]*:)?\s*[-+−]?\s*(?:\d|[dD]\s*\d)")
_Finder = Callable[[str], Creature]


def attack(
    campaign: Campaign | Callable[[], Campaign],
    source: str,
    target: str | None = None,
    *,
    using: str | None = None,
    sheet: Sheet | None = None,
    rules: Ruleset | None = None,
    to_hit: int | str | None = None,
    duality: bool = False,
    advantage: int = 0,
    direct: bool = False,
    lose_slot: bool = False,
    boosts: Sequence[str] = (),
    spend: int | None = None,
) -> Callable[[], odds.Report]:
    """`source` is dice, a typed attack or a name. The target is a name, a sheet, or a name that a sheet changes.

    A campaign that is given as a function is opened only if a name, or its rules, are needed.
    """
    opened = campaign if callable(campaign) else lambda: campaign
    game, sheet = rules or opened().rules, sheet or Sheet()

    def named(name: str) -> Creature:
        if (own := opened().rules.game) != game.game:
            raise BadInput(f"This campaign's creatures are for {own}, not {game.game}.")
        return opened().creature(name)

    attacker = _attacker(source, game, named, duality)
    if target is not None:
        defender: Creature | None = game.edit(named(target), sheet)
    elif sheet != Sheet():
        defender = game.target(sheet)
    elif to_hit is not None or duality or direct or lose_slot or (advantage and game.rolls_to_hit):
        raise BadInput("That option needs a target: name one, or describe one.", needs="thresholds")
    else:
        defender = None
    if isinstance(attacker, Creature):
        scene, who = opened().scene(), attacker.name
        of_creature = partial(game.attack_of, attacker, using, advantage=advantage, target=defender, scene=scene)
        attacks = [of_creature(boosts=boosts, spend=spend)]
        if boosts:
            attacks.append(_without_boosts(of_creature, spend))
            boosts = [_full_name(attacker, each) for each in boosts]
    elif using or boosts or spend is not None:
        raise BadInput("--with, --boost and --spend are about a creature's abilities, so name the creature.")
    else:
        attacks, who = [replace(attacker, advantage=attacker.advantage + advantage)], ""

    def as_asked(each: Attack) -> Attack:
        flags = {"direct": each.direct or direct, "lose_slot": each.lose_slot or lose_slot}
        each = replace(each, to_hit=first(to_hit, each.to_hit), **flags)
        return _with_duality(each) if duality else each

    if boosts and to_hit is not None:
        raise BadInput("--to-hit is final, and would hide what a boost adds to the roll. Leave one out.")
    asked = as_asked(attacks[0])
    notices = []
    if game.rolls_to_hit and asked.to_hit is None and sheet.evasion is not None:
        notices.append("With no roll to hit the attack always hits, so Evasion does not count.")
    if defender and defender.waiting:
        notices.append(f"The hits that wait on {defender.name} are not counted.")
    report = partial(odds.report, asked, defender, game, who)
    if boosts:
        report = partial(odds.boost_report, asked, as_asked(attacks[1]), defender, game, who, listed(boosts))
    return lambda: replace(report(), notices=tuple(notices))


def matchups(
    campaign: Campaign,
    attackers: Sequence[str] = (),
    defenders: Sequence[str] = (),
    *,
    library: bool = False,
    tier: int | None = None,
    reverse: bool = False,
    duality: bool = False,
    stock: Stock | None = None,
) -> Callable[[], "Table"]:
    """A side that is not named is the scene's foes, or the library's, against the party. `reverse` turns that round."""
    if reverse and attackers and defenders:
        raise BadInput("Both sides are named, so --reverse has nothing to turn round. Leave it out.")
    party = [each for each in _party(campaign, stock) if each.is_fighting]
    foes = _foes(campaign, library, tier, named=bool(defenders if reverse else attackers), defending=reverse)
    companions = [each for each in _scene(campaign, stock) if each.is_companion and each.is_fighting]
    acting, defending = ([*party, *companions], foes) if reverse else (foes, party)
    attacking, left_out = _attackers(campaign, attackers, acting, duality)
    if not (reverse or defenders):
        left_out += [f"{each.name} (no HP)" for each in companions]
    defending, rules = [campaign.creature(name) for name in defenders] or defending, campaign.rules
    return lambda: _noting(odds.matchups(attacking, defending, rules), left_out)


def armor(
    campaign: Campaign,
    name: str,
    attackers: Sequence[str] = (),
    *,
    library: bool = False,
    tier: int | None = None,
    duality: bool = False,
) -> Callable[[], "Table"]:
    """Every armor that this character could wear, against the attackers, or else the foes."""
    wearer, rules = campaign.creature(name), campaign.rules
    foes = _foes(campaign, library, tier, named=bool(attackers), defending=False)
    attacking, left_out = _attackers(campaign, attackers, foes, duality)
    return lambda: _noting(odds.rank_armor(wearer, attacking, rules), left_out)


def weapons(
    campaign: Campaign, name: str, defenders: Sequence[str] = (), *, library: bool = False, tier: int | None = None
) -> Callable[[], "Table"]:
    """Every weapon that this character could wield, against the defenders, or else the foes."""
    wielder, foes = campaign.creature(name), _foes(campaign, library, tier, named=bool(defenders), defending=True)
    return partial(odds.rank_weapons, wielder, [campaign.creature(each) for each in defenders] or foes, campaign.rules)


def tune(campaign: Campaign, name: str, lasts: int | None = None, stock: Stock | None = None) -> Callable[[], "Tuning"]:
    return partial(odds.tune, campaign.creature(name), _party(campaign, stock), campaign.rules, lasts=lasts)


def _party(campaign: Campaign, stock: Stock | None) -> list[Creature]:
    return _scene(campaign, stock).party


def _scene(campaign: Campaign, stock: Stock | None) -> Scene:
    return with_party(campaign.rules, Scene(tuple(campaign.scene())), stock)


def _attacker(source: str, rules: Ruleset, named: _Finder, duality: bool) -> Creature | Attack:
    if not (_STARTS_AS_DICE.match(source) or "," in source or ":" in source):
        return named(source)
    try:
        return _typed(source, rules, duality)
    except (BadDice, BadInput, NotFound) as error:  # a name can start with a digit, or hold a comma
        try:
            return named(source)
        except NotFound:
            raise error from None


def _typed(line: str, rules: Ruleset, duality: bool) -> Attack:
    """Dice, or a line as a sheet takes it. With no modifier to hit, it always hits."""
    if not re.search("[,;:]", line):
        shares, direct = read_damage(rules, line)
        return Attack(" + ".join(f"{dice} {type}".strip() for dice, type in shares), direct=direct)
    ability = replace(read_attack(rules, line), origin="standard")
    roll, save = ability.parts[0].roll, ability.parts[0].save
    if save and not save.difficulty:
        raise BadInput('A typed reaction roll needs its Difficulty, as in "agility reaction 14".')
    found = rules.attack_of(Creature("the attack", Track(1), abilities=(ability,), adversary=not duality))
    found = replace(found, left_out=tuple(name.removeprefix("the attack's ") for name in found.left_out))
    return found if roll and (roll.to_hit or roll.difficulty) else replace(found, to_hit=None)


def _full_name(creature: Creature, typed: str) -> str:
    names = list(dict.fromkeys(each.name for each in held_by(creature)))
    found = matches(typed, names)
    return names[found[0]] if len(found) == 1 else typed


def _without_boosts(of_creature: Callable[..., Attack], spend: int | None) -> Attack:
    """What is spent may be the ability's own price, or only a boost's."""
    with suppress(BadInput):
        return of_creature(spend=spend)
    return of_creature()


def _with_duality(attack: Attack) -> Attack:
    return replace(attack, duality=True, to_hit=first(attack.to_hit, 0))


def _attackers(
    campaign: Campaign, typed: Sequence[str], otherwise: list[Creature], duality: bool
) -> tuple[list[Creature | Attack], list[str]]:
    """Who attacks, and who is left out for having no attack."""
    found = [_attacker(each, campaign.rules, campaign.creature, duality) for each in typed]
    if duality and not any(isinstance(each, Attack) for each in found):
        raise BadInput("--duality is for attacks typed as dice. A creature rolls in its own way.")
    unarmed = []
    if not found:
        found = [each for each in otherwise if campaign.rules.has_attack(each)]
        unarmed = [f"{each.name} (no attack)" for each in otherwise if not campaign.rules.has_attack(each)]
    attackers: list[Creature | Attack] = []
    for each in found:
        if isinstance(each, Attack):
            attackers.append(_with_duality(each) if duality else each)
        elif each.is_companion:  # its attack depends on its ranger
            attackers.append(replace(campaign.rules.attack_of(each, scene=campaign.scene()), name=each.name))
        else:
            attackers.append(each)
    return attackers, unarmed


def _foes(campaign: Campaign, library: bool, tier: int | None, *, named: bool, defending: bool) -> list[Creature]:
    """The library's if they are asked for, or else those who stand in the scene."""
    if not library and tier is None:
        standing = [creature for creature in campaign.scene() if creature.adversary and creature.is_fighting]
        return _once_each(standing, campaign.rules, defending)
    if named:
        raise BadInput("Name that side or take it from the library, not both.")
    if not (found := [c for c in campaign.library(tier=tier) if c.adversary and not c.environment]):
        of_tier = "" if tier is None else f" of tier {tier}"
        raise NotFound(f"The library has no adversary{of_tier}. Import some.")
    return found


def _once_each(foes: list[Creature], rules: Ruleset, defending: bool) -> list[Creature]:
    """Copies count once, unless their wounds or conditions would give them other odds."""
    kinds: dict[object, Creature] = {}
    for foe in foes:
        plain = replace(foe, name=foe.kind_name, id=0, place=0, hidden=False, offers=(), waiting=())
        kinds.setdefault(plain if defending else (plain.name, plain.deals_damage and rules.attack_of(plain)), foe)
    return list(kinds.values())


def _noting(table: "Table", left_out: list[str]) -> "Table":
    return replace(table, left_out=[*left_out, *table.left_out])
