"""What a forecast found."""

from typing import Any

from msgspec import Struct, to_builtins

from woundmark.odds.forecasting.candidates import can_play
from woundmark.odds.forecasting.setup import STYLES, Setup
from woundmark.odds.forecasting.story import Story
from woundmark.odds.forecasting.tally import Tally
from woundmark.rules import Ability, Creature, Ruleset
from woundmark.words import forecast as words


class CharacterForecast(Struct, frozen=True):
    """Means, from the present wounds."""

    name: str
    drop: float
    hp_lost: float
    slots_lost: float
    stress_lost: float


class StyleForecast(Struct, frozen=True):
    win: float
    any_drop: float
    margin: float
    fights: int


class Harm(Struct, frozen=True):
    name: str  # such as "Bear: Bite"
    hp: float  # that it costs the party in a fight


class LeftOut(Struct, frozen=True):
    """Abilities, each as "owner: name"."""

    not_played: list[str]
    in_part: list[str]
    never_chosen: list[str]


class Forecast(Struct, frozen=True):
    win: float
    any_drop: float
    unfinished: float
    margin: float  # at 95%, of `win` and `any_drop`
    characters: list[CharacterForecast]
    fights: int
    seed: int
    turns: str
    targeting: str
    gm: str
    verdict: str
    headline: str
    assumptions: list[str]
    styles: dict[str, StyleForecast]  # empty if only one was played
    rounds: float  # the turns that each character takes
    fear_spent: float
    harm: list[Harm]
    left_out: LeftOut
    story: Story | None = None

    def to_json(self) -> dict[str, Any]:
        found = dict(to_builtins(self))
        return {key: value for key, value in found.items() if value or key not in ("styles", "story")}


def report(
    rules: Ruleset, setup: Setup, start: Setup, style: str, tallies: dict[str, Tally], story: Story | None,
    *, cut_short: bool,
) -> Forecast:  # fmt: skip
    """`setup` is the scene as it was given, and `start` as the opening left it."""
    tally, before = tallies[style], {creature.id: creature for creature in setup.scene.creatures}
    fights, heroes = tally.fights, [c for c in start.scene.creatures if c.is_fighting and not c.adversary]
    characters = []
    for place, hero in enumerate(heroes):
        drop, hp, stress, slots = (total / fights for total in tally.losses[4 * place : 4 * place + 4])
        was = before[hero.id]
        hp, slots = hp + was.hp.left - hero.hp.left, slots + was.armor.left - hero.armor.left
        characters.append(CharacterForecast(hero.name, drop, hp, slots, stress + was.stress.left - hero.stress.left))
    fallen = [c for c in before.values() if c.is_fighting and not c.adversary and all(c.id != h.id for h in heroes)]
    characters += [CharacterForecast(each.name, 1.0, each.hp.left, 0.0, 0.0) for each in fallen]
    played = [(name, tallies[name]) for name in STYLES if name in tallies and tallies[name].fights]
    styles = {
        name: StyleForecast(t.wins / t.fights, 1.0 if fallen else t.drops / t.fights, t.margin, t.fights)
        for name, t in played
    }
    win, any_drop = styles[style].win, styles[style].any_drop
    harm = [Harm(name, hp / fights) for name, hp in sorted(tally.harm.items(), key=lambda item: (-item[1], item[0]))]
    fighting = [c for c in start.scene.creatures if not c.benched and c.status == "standing"]
    return Forecast(
        win, any_drop, tally.unfinished / fights, tally.margin, characters, fights, setup.seed, setup.turns,
        setup.targeting, style,
        words.verdict(win, any_drop, tally.margin),
        words.headline(win, any_drop, tally.unfinished / fights, tally.margin, fights),
        words.assumptions(setup.scene, rules, setup.turns, setup.targeting, style, fights, setup.seed, cut_short),
        styles if len(styles) > 1 else {},
        tally.turns / fights / len(heroes), tally.fear / fights, harm,
        _left_out([*fighting, *start.summons.values()], rules, start, tally.used), story,
    )  # fmt: skip


def _left_out(creatures: list[Creature], rules: Ruleset, setup: Setup, used: set[str]) -> LeftOut:
    found: tuple[dict[str, None], ...] = ({}, {}, {})
    for creature in creatures:
        for ability in creature.abilities:
            name = f"{creature.kind_name if creature.adversary else creature.name}: {ability.name}"
            unplayable = [part for part in ability.parts if not can_play(part, creature, rules, setup.summons)]
            if ability.plays == "text" or (unplayable and len(unplayable) == len(ability.parts)):
                found[0][name] = None
            elif ability.plays == "part" or unplayable:
                found[1][name] = None
            if name not in used and name not in found[0] and _is_a_choice(ability):
                found[2][name] = None
    return LeftOut(*map(list, found))


def _is_a_choice(ability: Ability) -> bool:
    if not ability.on:
        return True
    free = ("passive", "stance", "reaction")
    chosen = [
        part for part in ability.parts if part.kind not in free or (part.trigger and (part.price or part.optional))
    ]
    # A free boost can apply by itself, where the attack's range is all that it asks.
    return any(part.kind != "boost" or part.price or any(t.kind == "eyes" for t in part.tests) for part in chosen)
