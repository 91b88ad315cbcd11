"""A scene while it is being changed: everything that the table can do to one, and then the result."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from woundmark.dice import RandomDice, Roller, parse, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import games
from woundmark.rules.combat import actions, answers, conditions, hits, intent, offers, result, stances, tracks, waiting
from woundmark.rules.combat.cast import everyone_named, in_fight, named, ref, with_hp
from woundmark.rules.combat.deeds import react
from woundmark.rules.combat.fight import Fight, Library, Moment
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.walls import stand_of
from woundmark.rules.model.action import Action
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Answer, Hit, Question
from woundmark.rules.model.scene import Countdown, Played, Scene
from woundmark.rules.model.values import TrackName
from woundmark.rules.upkeep import by_hand, death, downtime
from woundmark.rules.upkeep.by_hand import Overrule, say
from woundmark.rules.upkeep.death import LastWords
from woundmark.rules.upkeep.downtime import Pick
from woundmark.text import clean, find, fold, in_range

Names = str | Sequence[str]
Summons = Collection[Creature] | Mapping[str, Creature] | Library  # those that may be summoned, or what finds one


class Referee:
    """A creature is given by name or as `#ID`. After a refusal, throw the referee away: the scene is unchanged."""

    def __init__(
        self, rules: Rules, scene: Scene, dice: Roller | None = None, *, library: Summons | None = None, id: int = 0
    ) -> None:
        self.fight = Fight(rules, scene, dice or RandomDice(), library=_finder(library), id=id)
        waiting.thaw(self.fight)
        self._action: Action | None = None
        self._moments: list[Moment] = []
        self._named: set[int] = set()

    def act(self, action: Action) -> list[Moment]:
        self._action, self._moments = actions.play(self.fight, action)
        return self._moments

    def amendment(self, use: Action, latest: Action | None) -> Action | None:
        """If this use amends the latest action, that action as it is to be played again on the scene before it."""
        stances.take_up(self.fight, self._fighter(use.actor or ""), use.ability or "")
        return intent.amendment(self.fight, use, latest)

    def to_amend(self, use: Action, actions: Mapping[int, Action | None]) -> int:
        """Of the actions that can still be amended, by entry and with the latest first, the one that a use is for."""
        stances.take_up(self.fight, self._fighter(use.actor or ""), use.ability or "")
        return intent.to_amend(self.fight, use, actions)

    def deliver(self, hit: Hit, name: str, answer: Answer | None = None) -> Moment:
        """A hit by nobody, whose amount is known."""
        self.fight.rules.check_hit(hit)
        moment = actions.by_hand(self.fight, with_hp(in_fight(self._fighter(name))))
        moment.hit, moment.amount, moment.answer = replace(hit, amount=0), hit.amount, answer
        hits.deliver(self.fight, moment)
        return moment

    def choose(self, name: str, answer: Answer) -> Moment:
        return hits.choose(self.fight, self._fighter(name), answer)

    def question(self, name: str) -> Question | None:
        """The choice that the oldest waiting hit leaves, with the HP that each answer costs."""
        fighter = self._fighter(name)
        return answers.question(self.fight, fighter.waiting[0]) if fighter.waiting and fighter.hp else None

    def settle_next(self, name: str) -> Moment | None:
        """Settle the oldest waiting hit, if it no longer leaves a choice."""
        fighter = self._fighter(name)
        for moment in fighter.waiting if fighter.hp else ():
            try:
                stand_of(self.fight, moment)
            except BadInput:
                raise NotAllowed(
                    f"A hit with no type waits on {fighter.name}, and its type would then matter. "
                    "Settle the hits first."
                ) from None
        return hits.settle_next(self.fight, fighter)

    def mark(self, names: Names, boxes: int | str, track: TrackName = "hp") -> None:
        fighters, amount = self._everyone(names), self._rolled(boxes)
        for fighter in fighters if amount else ():
            by_hand.mark(self.fight, fighter, amount, track)

    def heal(self, names: Names, boxes: int | str, track: TrackName = "hp", *, magic: bool = False) -> None:
        fighters, amount = self._everyone(names), self._rolled(boxes)
        hurt = [fighter for fighter in fighters if tracks.marked_on(fighter, track)]
        for fighter in (hurt or fighters) if amount else ():
            by_hand.heal(self.fight, fighter, amount, track, magic)

    def change_hope(self, name: str, change: int) -> None:
        by_hand.change_hope(self.fight, self._fighter(name), change)

    def change_fear(self, change: int) -> None:
        """Gain Fear, or with a number below 0 spend it."""
        fight = self._with_fear()
        if in_range(abs(change), "Fear", 1) > fight.fear and change < 0:
            raise NotAllowed(f"The GM has only {fight.fear} Fear.")
        tracks.change_fear(fight, change)

    def set_fear(self, fear: int) -> None:
        fight = self._with_fear()
        fight.fear, fight.fear_changed = in_range(fear, "Fear", 0, fight.rules.most_fear), True
        say(fight, None, "fear_set", fear=fear)

    def overrule(self, name: str, values: Overrule) -> None:
        by_hand.overrule(self.fight, self._fighter(name), values)

    def switch(self, name: str, ability: str, on: bool, *, option: str | None = None, spend: int | None = None) -> None:
        stances.switch(self.fight, self._fighter(name), ability, on, Action("use", option=option, spend=spend))

    def add_condition(self, names: Names, condition: str, until: str | None = None) -> None:
        """`condition` is a name, or a line that says what it does."""
        by_hand.add_condition(self.fight, self._everyone(names), condition, until)

    def remove_condition(self, names: Names, condition: str) -> None:
        by_hand.remove_condition(self.fight, self._everyone(names), condition)

    def dismiss(self, name: str, ability: str | None = None) -> None:
        fighter = self._fighter(name)
        if not (names := list(dict.fromkeys(offer.name for offer in fighter.offers))):
            raise NotAllowed(f"Nothing is offered to {fighter.name}.")
        for gone in names if ability is None else [names[find(ability, names, "offer")]]:
            fighter.offers = tuple(offer for offer in fighter.offers if offer.name != gone)
            say(self.fight, fighter, "dismissed", feature=gone)

    def add_countdown(self, name: str, left: int, *, loop: bool = False, hidden: bool = False) -> None:
        if any(fold(each.name) == fold(name) for each in self.fight.countdowns):
            raise NotAllowed(f"There is already a countdown called {clean(name)}. Remove it, or choose another name.")
        start = in_range(left, "A countdown", 1)
        conditions.start_countdown(self.fight, Countdown(clean(name), start, str(start) * loop, hidden=hidden))

    def tick(self, name: str, ticks: int = 1) -> None:
        if not (countdown := self._countdown(name)).left:
            raise NotAllowed(f"{countdown.name} is already at 0.")
        moment = actions.by_hand(self.fight, actions.nobody(self.fight))
        conditions.tick(self.fight, countdown, in_range(ticks, "The ticks", 1), moment)

    def remove_countdown(self, name: str) -> None:
        conditions.remove_countdown(self.fight, self._countdown(name))

    def hide_countdown(self, name: str, hidden: bool) -> None:
        countdown = self._countdown(name)
        conditions.start_countdown(self.fight, replace(countdown, hidden=hidden))

    def death_move(self, name: str, move: str, words: LastWords | None = None) -> Hit | None:
        """Returns a blaze's last blow, which is the caller's to `deliver`."""
        moves = games.named(self.fight.rules.game).death_moves
        return death.death_move(self.fight, moves, self._fighter(name), move, words or LastWords())

    def stabilize(self, name: str) -> None:
        death.stabilize(self.fight, self._fighter(name))

    def end_round(self) -> None:
        for fighter in self.fight.fighters:
            if not fighter.creature.benched:
                death.end_round(self.fight, fighter)

    def end_scene(self) -> None:
        downtime.end_scene(self.fight)

    def new_session(self) -> None:
        downtime.new_session(self.fight)

    def rest(self, kind: str, picks: Sequence[Pick] = (), in_a_row: int = 0, fear_die: int | None = None) -> int:
        """Returns the short rests since the last long one."""
        return downtime.rest(self.fight, kind, picks, in_a_row, fear_die)

    def rest_more(self, picks: Sequence[Pick]) -> None:
        downtime.make_moves(self.fight, picks)

    def played(self, *, settle: bool = True) -> Played:
        """Play what has been triggered, let hits that leave no choice settle, and give the scene as it then is."""
        fight = self.fight
        react(fight)
        while settle and self._settle_any():
            react(fight)
        for countdown in fight.countdowns:
            if countdown.owner and not ((owner := fight.by_id(countdown.owner)) and owner.status == "standing"):
                conditions.remove_countdown(fight, countdown)
        offers.drop_settled(fight)
        return result.played(fight, self._action, self._moments, self._named)

    def _settle_any(self) -> bool:
        assert self.fight.log
        touched = self._named | self.fight.log.subjects()
        stuck = [fighter for fighter in self.fight.fighters if fighter.waiting and fighter.id in touched]
        return any(self.settle_next(ref(fighter)) for fighter in stuck if fighter.present)

    def _fighter(self, name: str) -> Fighter:
        self._named.add((fighter := named(self.fight, name)).id)
        return fighter

    def _everyone(self, names: Names) -> list[Fighter]:
        if not (fighters := everyone_named(self.fight, [names] if isinstance(names, str) else names)):
            raise BadInput("Name a creature.", needs="name")
        self._named.update(fighter.id for fighter in fighters)
        return fighters

    def _rolled(self, boxes: int | str) -> int:
        """Dice that come to nothing are no mistake, as a typed 0 is."""
        if isinstance(boxes, int) or not (dice := parse(boxes)).pools:
            return in_range(boxes if isinstance(boxes, int) else dice.bonus, "The number of boxes", 1)
        rolled = roll(dice, self.fight.roller("boxes", True))
        say(self.fight, None, "rolled", feature="", roll=str(rolled))
        return max(0, rolled.total)

    def _with_fear(self) -> Fight:
        if not self.fight.rules.most_fear:
            raise NotAllowed(f"The {self.fight.rules.game} game has no Fear.")
        return self.fight

    def _countdown(self, name: str) -> Countdown:
        """One that an ability started can also be named by its owner and then its name."""
        countdowns, owners = self.fight.countdowns, {fighter.id: fighter.name for fighter in self.fight.fighters}
        names = [each.name for each in countdowns]
        full = [
            f"{owners.get(c.owner, '')} {c.name}".strip() if names.count(c.name) > 1 else c.name for c in countdowns
        ]
        return countdowns[find(name, full, "countdown")]


def _finder(library: Summons | None) -> Library | None:
    if callable(library):
        return library
    if not library:
        return None

    def found(name: str) -> Creature:
        shelf = library if isinstance(library, Mapping) else {each.name: each for each in library}
        return list(shelf.values())[find(name, list(shelf), "library creature")]

    return found
