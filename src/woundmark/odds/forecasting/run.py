"""The chances of a whole fight, by the model in the manual."""

import os
import time
from collections.abc import Callable, Sequence
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.forecasting.report import Forecast, report
from woundmark.odds.forecasting.sampling import Batch, Sampler, seed_of
from woundmark.odds.forecasting.setup import STYLES, TARGETING, Setup, summoned_by
from woundmark.odds.forecasting.story import Story, Storyteller
from woundmark.odds.forecasting.tally import Tally, Z
from woundmark.odds.forecasting.value import Appraiser
from woundmark.odds.forecasting.workers import Workers
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.model.parts import Damage
from woundmark.rules.table import Summons, summons_finder
from woundmark.text import exactly, in_range, listed
from woundmark.words.forecast import NO_LOSS

__all__ = ["Forecast", "Progress", "forecast"]

MARGIN, OTHER_MARGIN = 0.015, 0.03  # of the default forecast, and of its other two styles
_PILOT, _OTHER_PILOT = 400, 150  # fights, from which the number that a margin needs is worked out
_USUAL = 4_000  # fights, that the default margins come to
_TRIAL = 10  # fights, to learn cheaply whether they end at all
_BATCH_CREATURES = 240  # a batch has as many fights as make this many creatures
_LOSING_TRIES = 200


class Progress(NamedTuple):
    """The figures so far."""

    done: int
    total: int
    win: float
    any_drop: float
    margin: float


def forecast(
    creatures: Sequence[Creature] | Scene,
    rules: Ruleset,
    *,
    turns: str | None = None,
    targeting: str = "spread",
    gm: str | None = None,
    fear: int | None = None,
    fights: int | None = None,
    seed: int | None = None,
    story: bool | Literal["loss"] = False,
    library: Summons | None = None,
    seconds: float = limits.FORECAST_SECONDS,
    first_entry: int = 1,
    progress: Callable[[int], None] = lambda done: None,
    watch: Callable[[Progress], None] = lambda so_far: None,
) -> Forecast:
    """Fight the standing characters against the standing adversaries, from how things stand.

    With neither `gm` nor `fights`, all three styles are played. `library` holds whatever may be summoned.
    `progress` and `watch` are called often, with the fights done and the figures so far. Either may raise, to stop.
    """
    if seconds < 0:
        raise BadInput(f"The seconds must be 0 or more, not {seconds}.")
    deadline = time.monotonic() + seconds
    style = exactly(gm or "standard", STYLES, "GM's style")
    if fights is not None:
        in_range(fights, "The number of fights", 1, limits.FIGHTS)
    setup = _setup(creatures, rules, turns, targeting, fear, seed, library)
    # The opening is the same in every fight, and so is played once.
    opener = Storyteller(rules, Appraiser(rules, setup), style, setup.seed, first_entry)
    start = replace(setup, scene=opener.open(fear))
    if not (opener.situation.is_on):
        raise NotAllowed("The hits that wait would end this fight. Settle them first.")
    sampler = Sampler(rules, start)
    plays_all = gm is None and fights is None
    margins = {style: MARGIN} | {each: OTHER_MARGIN for each in STYLES if each != style and plays_all}
    tallies, wanted = {each: Tally() for each in margins}, dict.fromkeys(margins, _OTHER_PILOT)
    wanted[style] = fights or _PILOT
    size = max(1, _BATCH_CREATURES // len(start.scene.creatures))
    with Workers(sampler, fights or _USUAL) as workers:
        told, main = _tell(opener, sampler, style, 0) if story is True else (None, sampler.play(Batch(style, 0, 1)))
        tallies[style] = main
        _check_ends(tallies[style], sampler.play(Batch(style, 1, min(_TRIAL, wanted[style] - 1))))
        while batches := _batches(tallies, wanted, size):
            for batch, tally in workers.play(batches):
                tallies[batch.style].add(tally)
                progress(done := main.fights)
                watch(Progress(done, max(done, wanted[style]), main.wins / done, main.drops / done, main.margin))
                if time.monotonic() > deadline:
                    wanted.clear()
                    break
            if fights is None:
                wanted = {each: ceil(tallies[each].spread * (Z / margins[each]) ** 2) for each in wanted}
    if story == "loss":
        told = _a_loss(opener, sampler, style, tallies[style], deadline + seconds)
    tallies[style].used |= opener.situation.tally.used
    found = report(rules, setup, start, style, tallies, told, cut_short=not wanted)
    return replace(found, assumptions=[*found.assumptions, NO_LOSS]) if story and told is None else found


def _setup(
    creatures: Sequence[Creature] | Scene, rules: Ruleset, turns: str | None, targeting: str, fear: int | None,
    seed: int | None, library: Summons | None,
) -> Setup:  # fmt: skip
    turns = exactly(turns or rules.turns[0], rules.turns, f"{rules.game} turn model")
    scene = creatures if isinstance(creatures, Scene) else Scene(tuple(creatures))
    in_range(len(scene.creatures), "The number of creatures", 0, limits.SCENE)
    ids = [creature.id for creature in scene.creatures]  # a list may hold one creature twice, as two copies
    copies = (replace(each, id=0) if each.id in ids[:place] else each for place, each in enumerate(scene.creatures))
    scene = replace(scene, creatures=Scene.of(*copies).creatures)
    fighting = [creature for creature in scene.creatures if creature.is_fighting]
    if len(sides := {creature.adversary for creature in fighting}) < 2:
        raise NotAllowed(f"A fight needs a standing {'adversary' if False in sides else 'character'}. Add one first.")
    if unarmed := [creature.name for creature in fighting if not _can_fight(creature)]:
        raise NotAllowed(f"A forecast needs an attack for {listed(unarmed)}. Put one on each sheet, or bench them.")
    if fear is not None:
        if not rules.most_fear:
            raise BadInput(f"The {rules.game} game has no Fear.")
        scene = replace(scene, fear=in_range(fear, "Fear", 0, rules.most_fear))
    seed = int.from_bytes(os.urandom(4)) % 10**6 if seed is None else in_range(seed, "The seed", 0, limits.INTEGER)
    summons = summoned_by([each for each in scene.creatures if not each.benched], summons_finder(library))
    targeting = exactly(targeting, TARGETING, "targeting")
    return Setup(rules.game, rules.house, rules.massive, scene, summons, turns, targeting, seed)


def _can_fight(creature: Creature) -> bool:
    actions = [part for ability in creature.abilities for part in ability.parts if part.kind == "action"]
    return any(isinstance(effect, Damage) for part in actions for effect in part.every_effect())


def _batches(tallies: dict[str, Tally], wanted: dict[str, int], size: int) -> list[Batch]:
    """The next fights of each style, mingled so that a time limit cuts them all short alike."""
    batches = [
        Batch(style, first, min(size, fights - first))
        for style, fights in wanted.items()
        for first in range(tallies[style].fights, min(fights, tallies[style].fights + 2_000 * size), size)
    ]
    return sorted(batches, key=lambda batch: batch.first / wanted[batch.style])


def _check_ends(tally: Tally, more: Tally) -> None:
    if more.fights:
        tally.add(more)
    if tally.unfinished == tally.fights:
        raise NotAllowed(
            f"This fight does not end: in {tally.fights} tries, neither side went down. "
            "Look for immunities, or for damage too low to hurt."
        )


def _tell(opener: Storyteller, sampler: Sampler, style: str, number: int) -> tuple[Story, Tally]:
    seed = seed_of(sampler.setup, Batch(style, number, 1))
    teller = Storyteller(sampler.rules, sampler.appraiser, style, seed, opener.entry)
    teller.lines, teller.script = list(opener.lines), list(opener.script)
    return teller.tell(), teller.situation.tally


def _a_loss(opener: Storyteller, sampler: Sampler, style: str, tally: Tally, deadline: float) -> Story | None:
    """A fight is found quickly with no record, and then told from the same dice."""
    tries = 0
    for number in range(4 * tally.fights if tally.wins < tally.fights else 0):
        if not sampler.play(Batch(style, number, 1)).wins:
            if not (story := _tell(opener, sampler, style, number)[0]).won:
                return story
            tries += 1
        if tries > _LOSING_TRIES or time.monotonic() > deadline:
            break
    return None
