"""From what a caller asks to a day that can be played. One fight is the shortest day."""

from collections.abc import Sequence
from itertools import count
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import RandomDice
from woundmark.errors import BadInput, NotAllowed, OverLimit, WoundmarkError
from woundmark.odds.forecasting.deadline import check_time
from woundmark.odds.forecasting.setup import TARGETING, Setup, summoned_by
from woundmark.odds.forecasting.stances import forms_to_learn, with_abilities
from woundmark.odds.forecasting.story import Storyteller
from woundmark.odds.forecasting.value import Appraiser
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.model.parts import Damage
from woundmark.rules.sheets.corrections import unhurt
from woundmark.rules.table import Summons, check_nothing_waits, summons_finder
from woundmark.text import exactly, fold, in_range, listed, quoted

_IDS_PER_FIGHT = 10**12  # so that a later foe is never taken for whoever gave a condition in an earlier fight


class Encounter(Struct, frozen=True):
    """A later fight of a day. With no `library`, it summons from the day's."""

    name: str
    foes: Sequence[Creature]
    library: Summons | None = None


class Variant(Struct, frozen=True):
    """A fight or a day to forecast. `then` has later fights, and rests by their kind."""

    name: str
    scene: Scene
    rules: Ruleset
    then: Sequence[Encounter | str] = ()
    library: Summons | None = None
    short_rests: int = 0  # in a row, so far


class RunOptions(Struct, frozen=True):
    """What is the same for every variant."""

    seed: int
    turns: str | None = None
    targeting: str = "spread"
    style: str = "standard"
    first_entry: int = 1
    stop_at: float = inf  # when to give up on planning


class PlannedFight(Struct, frozen=True):
    name: str
    setup: Setup  # as its opening leaves it
    rests: tuple[str, ...]  # that come before it


class Day(Struct, frozen=True):
    name: str
    rules: Ruleset
    scene: Scene  # as it was given
    fights: tuple[PlannedFight, ...]

    @property
    def party(self) -> list[Creature]:
        return self.scene.party

    @property
    def full(self) -> int:
        """The party's HP and Armor Slots."""
        return sum(each.hp.max + each.armor.max for each in self.party)

    @property
    def is_one_fight(self) -> bool:
        return len(self.fights) == 1 and not self.fights[0].rests


def rest_named(rules: Ruleset, text: str) -> str | None:
    """The kind of rest that such words as "short rest" name."""
    return next((kind for kind in rules.rests if fold(text) in (kind, f"{kind} rest")), None)


def check_size(steps: int, what_ifs: int) -> None:
    if steps > limits.DAY:
        raise OverLimit(f"A day has at most {limits.DAY} more fights and rests, not {steps:,}.")
    if what_ifs > limits.WHAT_IFS:
        raise OverLimit(f"A forecast tries at most {limits.WHAT_IFS} what-ifs, not {what_ifs:,}.")


def in_what_if(name: str, error: WoundmarkError) -> WoundmarkError:
    kind = BadInput if isinstance(error, BadInput) else NotAllowed
    return kind(f"What if {quoted(name)}: {error}")


def with_fear(rules: Ruleset, scene: Scene, fear: int | None) -> Scene:
    if fear is None:
        return scene
    if not rules.most_fear:
        raise BadInput(f"The {rules.game} game has no Fear.")
    return replace(scene, fear=in_range(fear, "Fear", 0, rules.most_fear))


def plan(variant: Variant, choices: RunOptions, fear: int | None = None) -> tuple[Day, Storyteller]:
    """With whoever told the first fight's opening, which is the same each time and so is played once."""
    check_size(len(variant.then), 0)
    rules = variant.rules
    scene = with_fear(rules, _with_ids(variant.scene), fear)
    fights = _unopened_fights(variant, scene, choices)
    if forms := forms_to_learn(rules, fights[0].setup, choices.stop_at):
        scene = with_abilities(scene, forms)
        fights = _unopened_fights(variant, scene, choices)
    openers, opened = [], []
    for place, fight in enumerate(fights):
        check_time(choices.stop_at)
        appraiser = Appraiser(rules, fight.setup, choices.stop_at)
        opener = Storyteller(rules, appraiser, choices.style, choices.seed, choices.first_entry)
        setup = replace(fight.setup, scene=opener.open(fear), fights_to_come=_to_come(rules, fights[place + 1 :]))
        if not opener.situation.is_on:
            raise NotAllowed("The hits that wait would end this fight. Settle them first.")
        openers.append(opener)
        opened.append(replace(fight, setup=setup))
    return Day(variant.name, rules, scene, tuple(opened)), openers[0]


def can_fight(creature: Creature) -> bool:
    actions = [part for ability in creature.abilities for part in ability.parts if part.kind == "action"]
    return any(isinstance(effect, Damage) for part in actions for effect in part.every_effect())


def _unopened_fights(variant: Variant, scene: Scene, choices: RunOptions) -> list[PlannedFight]:
    """A day starts with the scene's foes, or if none stands with the first of `then`."""
    rules = variant.rules
    steps = list(variant.then)
    has_foes = any(each.adversary and each.is_fighting for each in scene)
    fights = []
    if has_foes or not any(isinstance(step, Encounter) for step in steps):
        fights.append(PlannedFight(variant.name, _setup(rules, scene, variant.library, choices), ()))
    rests: list[str] = []
    short_rests = variant.short_rests
    for step in steps:
        if isinstance(step, str):
            rests.append(rest_named(rules, step) or exactly(step, rules.rests, f"{rules.game} rest"))
            short_rests = rules.referee(Scene(), RandomDice(0)).rest(rests[-1], in_a_row=short_rests)  # or refuses
            continue
        if rests and not fights:
            check_nothing_waits(scene, "a rest")
        is_first = not fights and not rests
        later = _against(scene, step.foes, (len(fights) + 1) * _IDS_PER_FIGHT, as_they_are=is_first)
        setup = _setup(rules, later, variant.library if step.library is None else step.library, choices)
        fights.append(PlannedFight(step.name, setup, tuple(rests)))
        rests = []
    return fights


def _against(scene: Scene, foes: Sequence[Creature], first_id: int, *, as_they_are: bool) -> Scene:
    """The wounds that a later fight starts with differ each time, so its moves are weighed with the party unhurt."""
    party = [each for each in scene if not each.adversary]
    if not as_they_are:
        party = [each if each.is_gone else replace(unhurt(each), id=each.id) for each in party]
    newcomers = [replace(foe, id=id, benched=False) for id, foe in zip(count(first_id), foes, strict=False)]
    owners = {0, *(each.id for each in party)}
    countdowns = tuple(each for each in scene.countdowns if as_they_are and each.owner in owners)
    return Scene((*party, *newcomers), scene.fear, countdowns)


def _to_come(rules: Ruleset, later: list[PlannedFight]) -> int:
    """The fights before the next long rest."""
    for number, fight in enumerate(later):
        if any(rules.rests[kind].long for kind in fight.rests):
            return number
    return len(later)


def _with_ids(scene: Scene) -> Scene:
    """A list may hold one creature twice, as two copies."""
    in_range(len(scene.creatures), "The number of creatures", 0, limits.SCENE)
    taken: set[int] = set()
    creatures = []
    for creature in scene:
        creatures.append(replace(creature, id=0) if creature.id in taken else creature)
        taken.add(creature.id)
    return replace(scene, creatures=Scene.of(*creatures).creatures)


def _setup(rules: Ruleset, scene: Scene, library: Summons | None, choices: RunOptions) -> Setup:
    turns = exactly(choices.turns or rules.turns[0], rules.turns, f"{rules.game} turn model")
    targeting = exactly(choices.targeting, TARGETING, "targeting")
    in_range(len(scene.creatures), "The number of creatures", 0, limits.SCENE)
    fighting = [creature for creature in scene if creature.is_fighting and not creature.is_companion]
    if all(creature.adversary for creature in fighting):
        raise NotAllowed("A fight needs a standing character. Add one first, or ask for a stock party by its size.")
    if not any(creature.adversary for creature in fighting):
        raise NotAllowed("A fight needs a standing adversary. Add one first.")
    unarmed = [creature.name for creature in fighting if not (can_fight(creature) or rules.has_attack(creature))]
    if unarmed:
        raise NotAllowed(f"A forecast needs an attack for {listed(unarmed)}. Put one on each sheet, or bench them.")
    summons = summoned_by([each for each in scene if not each.benched], summons_finder(library))
    return Setup(rules.game, rules.house, rules.massive, scene, summons, turns, targeting, choices.seed)
