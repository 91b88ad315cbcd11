"""An amount that several targets share."""

from msgspec.structs import replace

from woundmark.rules.engine.effects import CompiledEffect, compile_effect
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.model.parts import Change


def shares_of(total: int, impacts: list[Impact]) -> list[int]:
    """As the table has said, for as long as the total lasts. Otherwise evenly, with the first taking what is over."""
    said = impacts[0].use.declaration.shares
    if not said:
        each, over = divmod(total, len(impacts))
        return [each + 1 if place < over else each for place in range(len(impacts))]
    shares = []
    for impact in impacts:
        shares.append(min(total, said[impact.place]))
        total -= shares[-1]
    shares[0] += total
    return shares


def share_effects(effects: tuple[CompiledEffect, ...], impacts: list[Impact]) -> None:
    """Put each target's own share in the place of what they share."""
    for effect in effects:
        source, amount = effect.source, effect.shared_amount
        sharing = [impact for impact in impacts if effect.follows(impact)]
        if not (isinstance(source, Change) and source.shared and amount and sharing):
            continue
        total = max(0, amount.value(effect.move, None, sharing[0]))
        for impact, share in zip(sharing, shares_of(total, sharing), strict=True):
            own = compile_effect(effect.move, replace(source, amount=str(share), shared=False))
            impact.effects = tuple([own if each is effect else each for each in impact.effects])
