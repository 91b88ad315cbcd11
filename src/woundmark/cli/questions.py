"""Commands that ask about odds."""

import re
from typing import Any

import click
from msgspec.structs import replace

from woundmark import limits, odds
from woundmark.cli import drawing, options, output
from woundmark.cli.session import Session, command
from woundmark.errors import BadDice, BadInput, NotFound
from woundmark.odds.report import report
from woundmark.rules import Attack, Creature, Ruleset, Sheet
from woundmark.rules.arming import tidied
from woundmark.rules.values import first
from woundmark.text import in_range

_STARTS_AS_DICE = r"(?:[^:]*:)?\s*[-+−]?\s*(?:\d|[dD]\s*\d)"


@command("odds", "1d12+2 --to-hit +3 --class guardian --armor chainmail", "ogre brak", "4d6kh3")
@click.argument("source", metavar="ATTACK")
@click.argument("name", metavar="[TARGET]", required=False)
@options.text("--with using", "ATTACK", "One of the attacker's further attacks.")
@options.text("--to-hit modifier", "+3", "Without it, dice always hit.")
@options.flag("--duality", "Roll Hope and Fear, as a character does.")
@options.advantage
@options.flag("--direct", "No Armor Slot can be marked.")
@options.flag("--lose-slot", "It also destroys an Armor Slot.")
@options.sheet
@options.rules
def attack_odds(session: Session, source: str, name: str | None, using: str | None, **values: Any) -> None:
    """The exact odds of an attack, and how many it takes to drop the target.

    ATTACK is dice or a creature's name. The target is a name, sheet options, or a name that options change.
    """
    against_target = ["modifier", "duality", "direct", "lose_slot", "massive"]
    given = {option for option, value in values.items() if value}
    rules, sheet = options.take_rules(session, values), options.take_sheet(values)
    attacker = _attacker(session, source, rules)
    edge = values["advantage"] - values["disadvantage"]
    if isinstance(attacker, Creature):
        attack, who = rules.attack_of(attacker, using, advantage=edge), attacker.name
    elif using:
        raise BadInput("--with picks one of a creature's attacks, so name the creature.")
    else:
        attack, who = replace(attacker, advantage=edge), ""
    attack = replace(
        attack,
        to_hit=first(values["modifier"], attack.to_hit),
        direct=attack.direct or values["direct"],
        lose_slot=attack.lose_slot or values["lose_slot"],
    )
    attack = _with_duality(attack) if values["duality"] else attack
    target = None
    if name is not None:
        target = rules.edit(_named(session, name, rules), sheet)
    elif sheet != Sheet():
        target = rules.target(sheet)
    elif given.intersection(against_target + (["advantage", "disadvantage"] if rules.rolls_to_hit else [])):
        raise BadInput("That option needs a target: name one, or describe one.", needs="thresholds")
    found = report(tidied(rules, attack), target, rules, who)
    if rules.rolls_to_hit and attack.to_hit is None and sheet.evasion is not None:
        output.notice("With no --to-hit the attack always hits, so Evasion does not count.")
    if target and target.waiting:
        output.notice(f"The hits that wait on {target.name} are not counted.")
    session.show(found.to_json, lambda: drawing.report(found, target))


@command("matchups", "", "--tier 2 --csv", "--armor-for brak -a ogre -a rat", '-a "2d8+3 phy, +1 to hit" -d brak')
@options.many("-a --attacker attackers", "NAME|DICE", 'Such as ogre, or "2d8+3 phy, +1 to hit".')
@options.many("-d --defender defenders", "NAME", "From the scene or the library.")
@options.flag("--library", "The library's adversaries attack.")
@options.number("--tier", "Only the library's adversaries of this tier.")
@options.flag("--reverse", "The party attacks them instead.")
@options.flag("--duality", "Typed attacks roll Hope and Fear, as a character does.")
@options.text("--armor-for", "NAME", "Rank every armor of this character's tier against the attackers.")
@options.flag("--csv", "Print CSV.")
def matchups(session: Session, attackers: tuple[str, ...], defenders: tuple[str, ...], **values: Any) -> None:
    """The mean attacks to drop, for many attackers against many defenders.

    By default, the scene's adversaries against the party.
    """
    campaign, rules = session.campaign, session.campaign.rules
    if values["csv"] and session.json:
        raise BadInput("Choose --csv or --json.")
    if values["armor_for"] is not None and (defenders or values["reverse"]):
        raise BadInput("--armor-for names the defender. Leave out --defender and --reverse.")
    if values["reverse"] and attackers and defenders:
        raise BadInput("Both sides are named, so --reverse has nothing to turn round. Leave it out.")
    party = [c for c in campaign.scene() if c.is_fighting and not c.adversary]
    foes = _adversaries(session, values, named=bool(defenders if values["reverse"] else attackers))
    acting, defending = (party, foes) if values["reverse"] else (foes, party)
    if not attackers and (unarmed := [c.name for c in acting if not c.attacks]):
        output.notice(f"Left out, with no attack: {', '.join(unarmed)}.")
    attacking = [_attacker(session, each, rules) for each in attackers] or [c for c in acting if c.attacks]
    if values["duality"]:
        if not any(isinstance(each, Attack) for each in attacking):
            raise BadInput("--duality is for attacks typed as dice. A creature rolls in its own way.")
        attacking = [_with_duality(each) if isinstance(each, Attack) else each for each in attacking]
    if values["armor_for"] is None:
        table = odds.matchups(attacking, [campaign.creature(name) for name in defenders] or defending, rules)
    else:
        table = odds.rank_armor(campaign.creature(values["armor_for"]), attacking, rules)
    if values["csv"]:
        drawing.csv(table)
    else:
        session.show(table.to_json, lambda: drawing.table(table))


@command("tune", "ogre", "ogre --lasts 10")
@click.argument("name")
@options.number("--lasts", "Find the HP that lasts this many of the party's attacks.")
def tune(session: Session, name: str, lasts: int | None) -> None:
    """An adversary and its near variants against the party, everyone unhurt."""
    campaign = session.campaign
    party = [c for c in campaign.scene() if not (c.adversary or c.benched or c.is_gone)]
    tuning = odds.tune(campaign.creature(name), party, campaign.rules, lasts=lasts)

    def text() -> None:
        for table in filter(None, [tuning.lasts, tuning.deals]):
            drawing.table(table)
            output.say()
        output.say_all(filter(None, [*tuning.warnings, tuning.answer]))

    session.show(tuning.to_json, text)


@command("forecast", "", '--against "Ogre, Rat x4" --targeting focus')
@options.text("--against", "FOES", "Foes from the library, in place of the scene's.")
@options.text("--turns", "spotlight|rounds", "Default: the game's own.")
@click.option("--targeting", metavar="spread|focus", default="spread", help="Whom adversaries attack. Default: spread.")
@options.number("--fear", "The GM's Fear at the start. Default: one for each character.")
@options.number("--fights", "How many to play. Default: 100,000.", 100_000)
@options.number("--seed", "Repeat a forecast.")
def forecast(session: Session, against: str | None, **values: Any) -> None:
    """Play the whole fight many times, from the present wounds."""
    campaign = session.campaign
    creatures = campaign.scene()
    if against is not None:
        creatures = [creature for creature in creatures if not creature.adversary] + _foes(session, against)
    with drawing.counting("Fighting", values["fights"]) as advance:
        found = odds.forecast(creatures, campaign.rules, progress=advance, **values)
    session.show(found.to_json, lambda: drawing.forecast(found))


def _named(session: Session, name: str, rules: Ruleset) -> Creature:
    if (game := session.campaign.rules.game) != rules.game:
        raise BadInput(f"This campaign's creatures are for {game}, not {rules.game}.")
    return session.campaign.creature(name)


def _attacker(session: Session, source: str, rules: Ruleset) -> Creature | Attack:
    if not re.match(_STARTS_AS_DICE, source):
        return _named(session, source, rules)
    try:
        return tidied(rules, Attack.parse(source))
    except (BadDice, NotFound) as error:  # a name can start with a digit
        try:
            return _named(session, source, rules)
        except NotFound:
            raise error from None


def _with_duality(attack: Attack) -> Attack:
    return replace(attack, duality=True, to_hit=first(attack.to_hit, 0))


def _adversaries(session: Session, values: dict[str, Any], *, named: bool) -> list[Creature]:
    """The library's if the options ask for them, or else those standing in the scene."""
    campaign, tier = session.campaign, values["tier"]
    if not values["library"] and tier is None:
        return [c for c in campaign.scene() if c.adversary and c.is_fighting]
    if named:
        raise BadInput("Name that side or take it from the library, not both.")
    if not (found := [creature for creature in campaign.library(tier=tier) if creature.adversary]):
        raise NotFound(f"The library has no adversary{'' if tier is None else f' of tier {tier}'}. Import some.")
    return found


def _foes(session: Session, text: str) -> list[Creature]:
    foes = []
    with session.campaign.reading() as state:
        for part in [text] if state.is_shelved(text) else filter(str.strip, text.split(",")):
            copies = None if state.is_shelved(part) else re.fullmatch(r"(.+?)\s+[x×]\s*(\d{1,9})", part.strip(), re.I)
            name, count = (copies[1], int(copies[2])) if copies else (part.strip(), 1)
            model = state.anywhere(name, library_first=True)
            if not model.adversary:
                raise BadInput(f"{model.name} is not an adversary.")
            for number in range(in_range(count, "The number of copies", 1, limits.SCENE)):
                foes.append(
                    replace(model, name=f"{model.name} {number + 1}" if count > 1 else model.name, benched=False)
                )
    if not foes:
        raise BadInput('--against needs the names of foes, as in "Ogre, Rat x4".')
    return foes
