"""What is owed or offered, each with the command that takes it, on a line that pastes safely."""

from collections.abc import Iterable, Sequence

from woundmark.campaign.commands import Use
from woundmark.cli import output
from woundmark.cli.session import Session
from woundmark.rules import Creature, Offer, Option, Question, Ruleset, Scene
from woundmark.words.choices import ask, outlay
from woundmark.words.script import shell_word

_DEATH_FLAGS = {
    "target": "--target NAME",
    "using": "--with ATTACK",
    "to_stress": "--to-stress N",
    "penalty": "--penalty TEXT",
    "debility": "--debility ASPECT",
    "hp": "--hp N",
}


def question_for(creature: Creature, scene: Scene, rules: Ruleset) -> Question | None:
    """Asked of the scene, since a defense can depend on who dealt the hit."""
    return rules.referee(scene).question(creature.ref) if creature.waiting else None


def owed(session: Session, creature: Creature, scene: Scene, rules: Ruleset) -> list[str]:
    """The choice that a creature owes, with the command for each answer."""
    if question := question_for(creature, scene, rules):
        choose = line(session, "choose", creature)
        rows = [(outlay(creature, option), choose + _flags(option, rules)) for option in question.options]
        return [f"{creature.name}: {ask(question)}", *map(output.Pasteable, output.columns(rows))]
    return death_moves(session, creature, rules) if creature.status == "death-move" else []


def offered(session: Session, owners: Iterable[Creature], scene: Sequence[Creature]) -> list[str]:
    """Each offer's price and the command that takes it, with what it does underneath."""
    offers = dict(_offer(session, owner, offer, scene) for owner in owners for offer in owner.offers)
    if not offers:
        return []
    lines = ["Offers, to use or dismiss:"]
    effects = list(offers.values())
    for row, does, next_does in zip(output.columns(list(offers)), effects, [*effects[1:], ""], strict=True):
        lines.append(output.Pasteable(row))
        if does != next_does:  # one ability for several targets is explained once
            lines.append(f"    {does}")
    return lines


def line(session: Session, command: str, creature: Creature) -> str:
    """The start of a command about a creature."""
    return f"{session.prefix}{command} {_name(creature)}"


def _name(creature: Creature) -> str:
    """A name that starts with a dash would be read as an option."""
    return f'"#{creature.id}"' if creature.name.startswith("-") else shell_word(creature.name)


def _offer(session: Session, owner: Creature, offer: Offer, scene: Sequence[Creature]) -> tuple[tuple[str, str], str]:
    """Its price and its command, and what it does."""
    from woundmark.words import needs as words
    from woundmark.words.offers import needs_its_target_named

    named = [each for each in scene if each.id == offer.target and needs_its_target_named(offer, owner)]
    option = _option_for(owner, offer)
    targets = tuple(each.ref for each in named)
    found = session.campaign.needs(Use(owner.ref, offer.name, targets, option=option))
    words_to_type = [line(session, "use", owner), _word(offer.name), *map(_name, named)]
    if found.targets and "targets" in found.missing:
        words_to_type.append("TARGET" if found.targets.most == 1 else "TARGET...")
    if option:
        words_to_type.append(f"--option {option}")
    words_to_type += [f"--{field} N" for field in ("spend", "option") if field in found.missing]
    label = words.price(each for each in found.price if each.what != "use") or ("due" if offer.compulsory else "free")
    return (label, " ".join(words_to_type)), words.does(found.part, offer.name, adversary=owner.adversary, priced=True)


def _option_for(owner: Creature, offer: Offer) -> str | None:
    """Its number, if several parts of its ability are on offer."""
    offered = {each.part for each in owner.offers if each.name == offer.name and not each.amends}
    parts = next((each.parts for each in owner.abilities if each.name == offer.name), ())
    if offer.amends or len(offered) < 2 or not parts or any(part.takes_option for part in parts):
        return None
    return str(len([part for part in parts[: offer.part + 1] if part.kind != "passive"]))


def _word(ability: str) -> str:
    """An ability is found without the dash that would make it an option."""
    return shell_word(ability.lstrip("-") or ability)


def death_moves(session: Session, creature: Creature, rules: Ruleset) -> list[str]:
    from woundmark.odds import death_options

    lines = [f"{creature.name}'s options:"]
    for option in death_options(creature, rules):
        move = option.move
        words = [line(session, "death", creature), option.name]
        for parameter in move.parameters:
            flag = _DEATH_FLAGS[parameter]
            is_optional = getattr(move.example, parameter) is None
            words.append(f"[{flag}]" if is_optional else flag)
        lines += [
            f"  {move.title} ({option}). {move.summary}",
            output.Pasteable(f"    {' '.join(words)}"),
        ]
    return lines


def _flags(option: Option, rules: Ruleset) -> str:
    names_slots = rules.has_armor_slots and not option.rolls and (option.slots or not option.use)
    slots = f" --slots {option.slots}" if names_slots else ""
    return "".join(f" --use {shell_word(name)}" for name in option.use) + slots
