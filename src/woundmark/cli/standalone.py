"""Commands that need no campaign."""

from typing import Any

import click

from woundmark import dice
from woundmark.campaign.dice import EntryDice
from woundmark.cli import options, output
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.rules import Action
from woundmark.words import explain


@command("roll", "4d6kh3+2", "2d8+3 --seed 7")
@click.argument("words", metavar="DICE", nargs=-1, required=True)
@options.dice
def roll(session: Session, words: tuple[str, ...], **faces: Any) -> None:
    """Roll dice. Write NdM, dM, numbers, + and -, and kh or kl to keep the highest or lowest."""
    damage, roller = dice.parse_damage(" ".join(words)), EntryDice(faces["dice"], faces["seed"])
    rolled = dice.roll(damage.dice, roller)
    roller.finish()
    text = f"{rolled}{str(damage).removeprefix(str(damage.dice))}"
    session.show(lambda: {"total": rolled.total, "faces": rolled.faces, "text": text}, lambda: output.say(text))


@command("damage", "16 --class guardian --armor chainmail", "13 fire --rules aspect --evasion 9 --armor light")
@click.argument("amount")
@click.argument("kind", metavar="[TYPE]", nargs=-1)
@options.sheet
@options.rules
@options.damage
@options.answer
@options.dice
def damage(session: Session, amount: str, kind: tuple[str, ...], **values: Any) -> None:
    """What one hit costs a creature that you describe. Nothing is stored.

    AMOUNT may have several types, as in "8 phy + 4 mag". --use also switches a stance on.
    """
    rules, roller = options.take_rules(session, values), EntryDice(values.pop("dice"), values.pop("seed"))
    target, use = rules.target(options.take_sheet(values)), values.pop("use")
    stances = [name for name in use if target.abilities[target.find_ability(name)].is_stance]
    for stance in stances:
        target = rules.switch_feature(target, stance, True).target
    values |= {"slots": values["slots"] or 0, "use": tuple(name for name in use if name not in stances)}
    outcome = rules.take(target, Action("hit", damage=" ".join([amount, *kind]), **values), dice=roller)
    roller.finish()
    text = explain(outcome)
    facts = {"damage": outcome.damage, "severity": str(outcome.severity), "hp_lost": outcome.hp_lost}
    session.show(lambda: facts | {"extra_minions": outcome.extra_minions, "text": text}, lambda: output.say(text))
