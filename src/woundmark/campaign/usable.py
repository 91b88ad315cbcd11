"""What a creature may use now. Each ability is tried, so that the rules stay the only judge."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from woundmark.campaign.commands import Use
from woundmark.campaign.records import encoded
from woundmark.campaign.state import State, held_by
from woundmark.errors import BadInput, Forbidden, NotAllowed
from woundmark.rules import Creature
from woundmark.rules.model.parts import Part
from woundmark.rules.model.values import Value
from woundmark.rules.sheets.presets import granted


class Usable(Value, frozen=True):
    ability: str
    needs: tuple[str, ...] = ()  # the fields of a `Use` that must be given, such as "targets" or "spend"


def usable(state: State, user: Creature, others: list[Creature], play: Callable[[Use], object]) -> list[Usable]:
    """`others` are those that it may name. `play` tries a use, and stores nothing."""
    shown = state.rules.shown(state.scene())
    offered = {offer.name for each in shown if each.id == user.id for offer in each.offers}
    names = [each.name for each in held_by(user) if each.name in offered or any(map(_is_chosen, each.parts))]
    names += [preset.name for preset in granted(state.rules, user)]
    alike = {encoded(replace(each, name=each.kind_name, id=0)): each for each in others}  # one copy speaks for all
    targets = sorted(alike.values(), key=lambda each: each.adversary == user.adversary)

    def guesses(field: str) -> Iterator[Any]:
        if field == "targets":
            yield from ((f"#{each.id}",) for each in targets)
        elif field == "spend":
            yield from dict.fromkeys([1, *(face for ability in user.abilities for face in ability.kept)])
        elif field == "option":
            yield "1"
            yield from (each.name for each in state.library()[:1])  # for an ability that summons what is named

    def needs(use: Use) -> tuple[str, ...] | None:
        """None if nothing would let it through."""
        try:
            play(use)
            return ()
        except Forbidden:
            return None
        except NotAllowed:
            field = "targets"  # with none it is aimed at its user, and may do for someone else
        except BadInput as error:
            field = error.needs or ""
        for guess in () if getattr(use, field, True) else guesses(field):
            if (more := needs(replace(use, **{field: guess}))) is not None:
                return field, *more
        return None

    tried = {name: needs(Use(f"#{user.id}", name)) for name in dict.fromkeys(names)}
    return [Usable(name, fields) for name, fields in tried.items() if fields is not None]


def _is_chosen(part: Part) -> bool:
    """`Use` would play a reaction with no offer too, but only on the table's word that its trigger came."""
    return part.kind != "passive" and part.trigger is None
