"""What is owed or offered, each with the command that takes it, on a line that pastes safely."""

from collections.abc import Iterable, Sequence

from woundmark.campaign.commands import Use
from woundmark.cli import output
from woundmark.cli.session import Session
from woundmark.rules import Creature, Offer, Option, Question, Ruleset, Scene
from woundmark.words.choices import ask, outlay
from woundmark.words.script import shell_word

_PLACEHOLDERS = {"target": "NAME", "to_stress": "N", "penalty": "TEXT", "debility": "ASPECT", "hp": "N"}


def question_for(creature: Creature, scene: Scene, rules: Ruleset) -> Question | None:
    """Asked of the scene, since a defense can depend on who dealt the hit."""
    return rules.referee(scene).question(f"#{creature.id}") if creature.waiting else None


def owed(session: Session, creature: Creature, scene: Scene, rules: Ruleset) -> list[str]:
    """The choice that a creature owes, with the command for each answer."""
    if question := question_for(creature, scene, rules):
        choose = line(session, "choose", creature)
        rows = [(outlay(creature, option), choose + _flags(option)) for option in question.options]
        return [f"{creature.name}: {ask(question)}", *map(output.Pasteable, output.columns(rows))]
    return death_moves(session, creature, rules) if creature.status == "death-move" else []


def offered(session: Session, owners: Iterable[Creature], scene: Sequence[Creature]) -> list[str]:
    """Each offer's price and the command that takes it, with what it does underneath."""
    offers = dict(_offer(session, owner, offer, scene) for owner in owners for offer in owner.offers)
    if not offers:
        return []
    lines = ["Offers, to use or dismiss:"]
    for row, does in zip(output.columns(list(offers)), offers.values(), strict=True):
        lines += [output.Pasteable(row), f"    {does}"]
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
    found = session.campaign.needs(Use(f"#{owner.id}", offer.name, tuple(f"#{each.id}" for each in named)))
    words_to_type = [line(session, "use", owner), _word(offer.name), *map(_name, named)]
    if found.targets and "targets" in found.missing:
        words_to_type.append("TARGET" if found.targets.most == 1 else "TARGET...")
    words_to_type += [f"--{field} N" for field in ("spend", "option") if field in found.missing]
    label = words.price(each for each in found.price if each.what != "use") or ("due" if offer.compulsory else "free")
    return (label, " ".join(words_to_type)), words.does(found.part, offer.name, adversary=owner.adversary, priced=True)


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
            flag = f"--{parameter.replace('_', '-')} {_PLACEHOLDERS[parameter]}"
            is_optional = getattr(move.example, parameter) is None
            words.append(f"[{flag}]" if is_optional else flag)
        lines += [
            f"  {move.title} ({option}). {move.summary}",
            output.Pasteable(f"    {' '.join(words)}"),
        ]
    return lines


def _flags(option: Option) -> str:
    slots = f" --slots {option.slots}" if not option.rolls and (option.slots or not option.use) else ""
    return "".join(f" --use {shell_word(name)}" for name in option.use) + slots
