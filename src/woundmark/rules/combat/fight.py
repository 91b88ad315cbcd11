"""A scene in play, and whoever decides what the rules leave open."""

from collections import deque
from collections.abc import Callable
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Roller
from woundmark.errors import BadInput, NotFound, OverLimit
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.record import Recorder
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.model.creature import Creature, Offer, copy_names
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Answer, Check, Hit, Receipt
from woundmark.rules.model.parts import RANGES, AnyEffect, Change, Choice, Test
from woundmark.rules.model.scene import Scene
from woundmark.rules.model.steps import Step
from woundmark.rules.model.values import Severity
from woundmark.text import quoted

PLAIN = Action("attack")
Library = Callable[[str], Creature]
Riders = tuple[tuple[Power, AnyEffect], ...]
FAILED, PASSED, ESCAPED = range(3)  # a reaction roll


class Lent(Struct, eq=False):
    """A boost or a defense that someone has named for a deed."""

    power: Power
    spent: int = 0
    aid: Aid | None = None  # if it was remembered after the roll
    target: Fighter | None = None  # whose hit a defense is for
    anyway: bool = False
    paid: bool = False


class Deed(Struct, eq=False):
    """One action or reaction, as all its targets share it."""

    actor: Fighter
    power: Power
    action: Action = PLAIN
    lent: tuple[Lent, ...] = ()
    spent: int = 0
    group: int = 1
    own: bool = True  # its dice are the roller's own, and not those of something that was triggered
    id: int = 0
    hits: int = 0
    last: int = 0  # the latest amount that it marked or cleared
    done: tuple[str, ...] = ()  # what happens once, and has
    given: tuple[tuple[int, str], ...] = ()  # to whom, and which conditions: they do not hear the rest of it
    helpers: tuple[Fighter, ...] = ()
    partner: "Deed | None" = None  # in a Tag Team
    saving: tuple[Lent, ...] = ()  # boosts of its targets' reaction rolls
    verdicts: dict[int, int] | None = None  # the reaction rolls that the GM has called, by id
    receipts: tuple[Receipt, ...] = ()
    waited: bool = False  # it is an earlier command's, and one of its hits has waited since
    earlier: Action | None = None  # if so, that command's action

    @property
    def rollers(self) -> tuple[Fighter, ...]:
        return (self.actor, self.partner.actor) if self.partner else (self.actor,)


class Moment(Struct, eq=False):
    """What a deed does to one target. A reaction's moment starts as a copy of the one that triggered it."""

    deed: Deed
    target: Fighter
    tags: frozenset[str]
    place: int = 0
    vague: bool = False  # nobody knows who or what did it
    range: str = ""
    edge: int = 0
    check: Check | None = None
    margin: int | None = None
    landed: bool = True
    success: bool = False
    saved: int = FAILED
    boosts: tuple[Lent, ...] = ()
    riders: Riders = ()
    told: tuple[Step, ...] = ()  # said of the target before its hit
    # The hit, with its amount apart so that one `Hit` can serve many.
    hit: Hit | None = None
    amount: int = 0
    either: str | None = None  # another type that it has instead, if that costs the target more
    answer: Answer | None = None
    wanted: tuple[Power, ...] = ()  # the target's reactions that its answer named
    eased: tuple[Condition, ...] = ()
    damage: int | None = None
    chosen: tuple[str, ...] = ()
    # How it settled.
    reached: Severity = Severity.NONE
    severity: Severity = Severity.NONE
    hp: int = 0
    slots: int = 0
    destroyed: int = 0
    overflow: int = 0


class Heard(Struct, eq=False):
    """A reaction whose trigger has come."""

    power: Power
    other: Fighter | None
    moment: Moment
    again: bool = False  # for a further target of an attack that has triggered it already
    doubtful: bool = False  # only the table knows whether its trigger has really come


class Decider:
    """The table: it is asked about whatever woundmark cannot see. A forecast puts its tactics in its place."""

    automatic = False  # whether every creature makes the default choice when hit
    aids_up_to: float = inf  # the most HP that a target can have left, for an ally's defense to be looked at

    def sees(self, test: Test, power: Power, moment: Moment) -> bool:
        """Naming a boost or a defense, or taking an offer, is the table's word that what needs eyes holds."""
        if test in power.part.tests and power.part.kind not in ("passive", "stance"):
            return True
        return in_reach(test, moment.range) != test.negated

    def spare(self, fight: "Fight", fighter: Fighter) -> tuple[int, int]:
        """The Stress, and the Hope or Fear, that it has for a defense."""
        return fighter.stress, fight.fear if fighter.adversary else fighter.hope

    def offer(self, fight: "Fight", heard: Heard) -> list[Fighter] | None:
        """The targets of a reaction that is not automatic, if it is to be played now."""
        part, moment = heard.power.part, heard.moment
        compulsory = not (part.optional or part.price)
        other = heard.other.id if heard.other and part.reach.most == 1 else 0
        cause = moment.deed.id or fight.id
        _offer(
            fight, heard.power, Offer(heard.power.name, heard.power.place, other, moment.hp, compulsory, cause=cause)
        )
        return None

    def minds(self, power: Power, moment: Moment) -> bool:
        """Whether an ally's defense is worth a look, against this hit."""
        return True

    def aid(self, fight: "Fight", power: Power, moment: Moment) -> Lent | None:
        """An ally's defense, if it is to be used now."""
        _offer(fight, power, Offer(power.name, power.place, moment.target.id, amends=True, cause=moment.deed.id))
        return None

    def pick(self, fight: "Fight", power: Power, choice: Choice, target: Fighter) -> int:
        """Which option, when nobody has said. If only one would change anything, that is no question."""
        useful = [n for n, option in enumerate(choice.options) if not all(_idle(e, power, target) for e in option)]
        if len(useful) == 1:
            return useful[0]
        options = [f"{n}) {words}" for n, words in enumerate(options_of(choice), 1)]
        raise BadInput(f"{power.name} has options: {'; '.join(options)}. Say which.", needs="option")

    def fell(self, fight: "Fight", moment: Moment) -> None:
        """A blow has defeated a Minion, and is enough for `moment.overflow` more."""

    def lost(self, fighter: Fighter, hp: int, moment: Moment) -> None:
        """It has marked HP."""

    def paid(self, power: Power, spent: int) -> None:
        """An ability's price or use has been paid."""

    def spotlight(self, fight: "Fight", owner: Fighter, allies: int, half: bool) -> None:
        """Extra actions, for that many allies or with 0 for the owner. At the table they are a reminder."""


class Fight:
    def __init__(
        self,
        rules: Rules,
        scene: Scene,
        dice: Roller,
        *,
        decider: Decider | None = None,
        record: bool = True,
        library: Library | None = None,
        id: int = 0,
    ) -> None:
        """`id` names the hits that come to wait, and numbers whoever is summoned."""
        self.rules, self.mechanics, self.dice, self.library, self.id = rules, rules.mechanics, dice, library, id
        self.decider = decider or Decider()
        self.log = Recorder(dice) if record else None
        self.fighters: list[Fighter] = []
        self.heard: set[str] = set()  # every happening that anyone has listened for
        self.watchers: dict[str, list[Fighter]] = {}  # who may react when it happens to someone else
        self.pending: deque[Heard] = deque()
        self.has_dodgers = record  # at the table, one can always turn up
        self.shifts = 0  # counts whatever may change who stands
        for creature in scene.creatures:
            self.join(creature)
        self.characters, self.fear = scene.characters, scene.held_fear(rules.most_fear)
        self.fear_changed = scene.fear is not None
        self.countdowns, self.downtime = scene.countdowns, scene.downtime

    def join(self, creature: Creature) -> Fighter:
        self.fighters.append(fighter := Fighter(self.rules, creature))
        self.listen(fighter)
        return fighter

    def listen(self, fighter: Fighter) -> None:
        """Call this when a fighter's kit has changed."""
        kit = fighter.kit
        self.heard.update(kit.ears, kit.eyes)
        self.has_dodgers |= kit.dodges
        for happening in [*kit.eyes, *(["aid"] if kit.aids else [])]:
            if fighter not in (watching := self.watchers.setdefault(happening, [])):
                watching.append(fighter)
                watching.sort(key=self.fighters.index)

    def recruit(self, name: str, count: int, like: Fighter) -> list[Fighter]:
        """Copies of a library creature, as hidden as whoever brings them."""
        model, here = self.from_library(name), [fighter for fighter in self.fighters if fighter.present]
        if len(here) + count > limits.SCENE:
            raise OverLimit(f"A scene holds at most {limits.SCENE} creatures.")
        free = max(self.id * limits.IDS_PER_ENTRY, 1 + max(fighter.id for fighter in self.fighters))
        names = copy_names(model.name, count, [fighter.name for fighter in here])
        hidden = like.creature.hidden and model.adversary
        return [self.join(replace(model, name=name, id=id, hidden=hidden)) for id, name in enumerate(names, free)]

    def from_library(self, name: str) -> Creature:
        if self.library is None:
            raise NotFound(f"There is no {quoted(name)} to summon: there is no library.")
        return self.library(name)

    def roller(self, purpose: str, own: bool = False) -> Roller:
        return self.log.roller(purpose, own) if self.log else self.dice

    def side(self, adversaries: bool, seen_by: Fighter | None = None) -> list[Fighter]:
        """Those who stand on one side. A character does not see the hidden."""
        if self.log:
            self.log.seen.update(fighter.id for fighter in self.fighters if fighter.adversary == adversaries)
        blind = seen_by is not None and not seen_by.adversary
        return [
            fighter
            for fighter in self.fighters
            if fighter.adversary == adversaries and fighter.is_fighting and not (blind and fighter.creature.hidden)
        ]

    def by_id(self, id: int) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == id and fighter.present), None)


def in_reach(test: Test, range: str) -> bool:
    """Whether the attack's own range is no longer than a `within`. An attack with no range is Melee."""
    return RANGES.index(range or RANGES[0]) <= RANGES.index(test.words[0])


def options_of(choice: Choice) -> list[str]:
    from woundmark.rules.notation import print_effect

    return [", ".join(map(print_effect, option)) for option in choice.options]


def _offer(fight: Fight, power: Power, offer: Offer) -> None:
    owner = power.owner
    if offer.amends:  # which of its parts fits is settled when it is used
        offer = replace(offer, part=0)
    others = [old for old in owner.offers if not _gives_way(old, offer, owner)]
    owner.offers = (*others[-limits.WAITING_HITS :], offer)
    if fight.log:
        fight.log.offers.append((owner, offer))


def _gives_way(old: Offer, new: Offer, owner: Fighter) -> bool:
    """To the same offer again, or if it is an optional reaction, to that ability's offer from a later action."""
    if (old.name, old.amends) != (new.name, new.amends):
        return False
    if (old.part, old.target, old.cause) == (new.part, new.target, new.cause):
        return True
    # Outside a campaign no entry numbers the actions, and whatever the scene came with is earlier.
    is_earlier = old.cause < new.cause if new.cause else old in owner.creature.offers
    return is_earlier and not (old.compulsory or old.amends)


def _idle(effect: AnyEffect, power: Power, target: Fighter) -> bool:
    if not (isinstance(effect, Change) and effect.gain and effect.who in ("self", "target")):
        return False
    who = power.owner if effect.who == "self" else target
    full = {
        "hp": who.hp == who.creature.hp.max,
        "stress": who.stress == who.creature.stress.max,
        "armor": who.slots == who.slots_max,
        "hope": who.hope == who.creature.hope.max,
    }
    return full.get(effect.reserve, False)
