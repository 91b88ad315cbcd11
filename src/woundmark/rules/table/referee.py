"""A scene while it is being changed: everything that the table can do to one, and then the result."""

from collections.abc import Callable, Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from woundmark.dice import Dice, RandomDice, Roller, parse, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import engine
from woundmark.rules.engine import Fight, Fighter, Impact, IncomingHit
from woundmark.rules.model.action import Action
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Answer, Hit, Question
from woundmark.rules.model.needs import Needs
from woundmark.rules.model.parts import CountdownKind
from woundmark.rules.model.scene import Countdown, Played, Scene
from woundmark.rules.model.values import TrackName
from woundmark.rules.table import actions, amending, by_hand, death, downtime, offers, result, stances, waiting
from woundmark.rules.table.announcing import say
from woundmark.rules.table.by_hand import Overrule
from woundmark.rules.table.death import LastWords
from woundmark.rules.table.decider import TableDecider
from woundmark.rules.table.downtime import Pick
from woundmark.rules.table.legality import refuse, why_absent, why_no_hp
from woundmark.rules.table.names import Summons, everyone_named, named, ref, summons_finder, summons_names
from woundmark.rules.table.needs import Sandbox, needs_of
from woundmark.rules.table.repertoire import declarations
from woundmark.text import clean, exactly, find, fold, in_range

Names = str | Sequence[str]


class Referee:
    """A creature is given by name or as `#ID`. After a refusal, throw the referee away: the scene is unchanged."""

    def __init__(
        self,
        rules: Rules,
        scene: Scene,
        dice: Roller | None = None,
        *,
        library: Summons | None = None,
        id: int = 0,
        decider: TableDecider | None = None,
        admit: Callable[[Creature], Creature] | None = None,
    ) -> None:
        self._decider = decider or TableDecider()
        dice, finder = dice or RandomDice(), summons_finder(library)
        self.fight = Fight(rules, scene, dice, self._decider, record=True, library=finder, id=id, admit=admit)
        waiting.load_waiting_hits(self.fight)
        self._done = actions.Done([])
        self._named: set[int] = set()
        self._summonable = summons_names(library)

    def act(self, action: Action, *, hold: bool = False) -> list[Impact]:
        """With `hold`, its hits are rolled and do not land."""
        self._done = actions.play(self.fight, action, hold=hold)
        return self._done.impacts

    def needs(self, action: Action) -> Needs:
        """All that there is to know before it is played. `action` holds what has been said so far. Nothing changes."""
        scene = result.scene_of(self.fight)

        def referee(dice: Roller | None = None) -> Referee:
            return Referee(self.fight.rules, scene, dice, library=self.fight.library, id=self.fight.id)

        def play(action: Action, dice: Roller) -> None:
            other = referee(dice)
            other.act(action)
            other.played()

        return needs_of(referee().fight, action, Sandbox(play, {0: None}, lambda: self._summonable))

    def moves(self, name: str) -> list[Needs]:
        """The attacks, abilities and offers that a creature could use now."""
        return [found for found in map(self.needs, declarations(named(self.fight, name))) if found.is_legal]

    def amendment(self, use: Action, latest: Action | None) -> Action | None:
        """If this use amends the latest action, that action as it is to be played again on the scene before it."""
        stances.take_up(self.fight, self._fighter(use.actor or ""), use.ability or "")
        return amending.amended(self.fight, use, latest)

    def to_amend(self, use: Action, actions: Mapping[int, Action | None]) -> int:
        """Of the actions that can still be amended, by entry and with the latest first, the one that a use is for."""
        stances.take_up(self.fight, self._fighter(use.actor or ""), use.ability or "")
        return amending.entry_to_amend(self.fight, use, actions)

    def deliver(self, hit: Hit, name: str, answer: Answer | None = None) -> Impact:
        """A hit by nobody, whose amount is known."""
        self.fight.rules.check_hit(hit)
        target = self._fighter(name)
        refuse(why_absent(target) or why_no_hp(target))
        impact = self.fight.by_hand(target)
        impact.hit = IncomingHit(replace(hit, amount=0), hit.amount)
        impact.hit.answer = answer
        engine.deliver(self.fight, impact)
        return impact

    def choose(self, name: str, answer: Answer) -> Impact:
        return engine.answer_hit(self.fight, self._fighter(name), answer)

    def question(self, name: str) -> Question | None:
        """The choice that the oldest waiting hit leaves, with the HP that each answer costs."""
        fighter = self._fighter(name)
        return engine.question_of(self.fight, fighter.waiting[0]) if fighter.waiting and fighter.hp else None

    def settle_next(self, name: str) -> Impact | None:
        """Settle the oldest waiting hit, if it no longer leaves a choice."""
        fighter = self._fighter(name)
        if fighter.hp:
            _check_types_still_known(fighter)
        return engine.settle_next(self.fight, fighter)

    def mark(self, names: Names, boxes: int | str, track: TrackName = "hp") -> None:
        fighters, amount = self._everyone(names), self._rolled(boxes)
        if amount:
            for fighter in fighters:
                by_hand.mark(self.fight, fighter, amount, track)

    def heal(self, names: Names, boxes: int | str, track: TrackName = "hp", *, magic: bool = False) -> None:
        fighters, amount = self._everyone(names), self._rolled(boxes)
        hurt = [fighter for fighter in fighters if by_hand.track_named(track).marked(fighter)]
        if amount:
            for fighter in hurt or fighters:
                by_hand.heal(self.fight, fighter, amount, track, magic)

    def change_hope(self, name: str, change: int) -> None:
        by_hand.change_hope(self.fight, self._fighter(name), change)

    def change_fear(self, change: int) -> None:
        """Gain Fear, or with a number below 0 spend it."""
        fight = self._with_fear()
        if in_range(abs(change), "Fear", 1) > fight.fear and change < 0:
            raise NotAllowed(f"The GM has only {fight.fear} Fear.")
        engine.change_fear(fight, change)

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
        names = list(dict.fromkeys(offer.name for offer in fighter.offers))
        if not names:
            raise NotAllowed(f"Nothing is offered to {fighter.name}.")
        if ability is not None:
            names = [names[find(ability, names, "offer")]]
        for gone in names:
            fighter.offers = tuple(offer for offer in fighter.offers if offer.name != gone)
            say(self.fight, fighter, "dismissed", feature=gone)

    def add_countdown(
        self,
        name: str,
        left: int | str,
        *,
        loop: bool = False,
        hidden: bool = False,
        kind: CountdownKind = "standard",
        change: int = 0,
    ) -> None:
        """`left` can be dice. With a `change` of 1 or -1 it is a loop that starts that much higher each time."""
        name = clean(name)
        if any(fold(each.name) == fold(name) for each in self.fight.countdowns):
            raise NotAllowed(f"There is already a countdown called {name}. Remove it, or choose another name.")
        exactly(kind, get_args(CountdownKind), "kind of countdown")
        if kind in ("progress", "consequence") and not self.fight.rolls_to_hit:
            raise NotAllowed(f"The {self.fight.rules.game} game has no action rolls to move a {kind} countdown.")
        start = Dice((), left) if isinstance(left, int) else parse(left)
        in_range(start.max, "A countdown", 1)
        countdown = Countdown(
            name,
            engine.roll_start(self.fight, name, str(start), hidden, is_own=True),
            loop=str(start) if loop or change else "",
            by_rolls=kind != "manual",
            hidden=hidden,
            pace="standard" if kind == "manual" else kind,
            change=in_range(change, "A loop's change", -1, 1),
        )
        engine.start_countdown(self.fight, countdown)

    def set_countdown(self, name: str, left: int) -> None:
        """This triggers nothing, even at 0."""
        engine.start_countdown(self.fight, replace(self._countdown(name), left=in_range(left, "A countdown")))

    def tick(self, name: str, ticks: int = 1) -> None:
        countdown = self._countdown(name)
        if not countdown.left:
            raise NotAllowed(f"{countdown.name} is already at 0.")
        impact = self.fight.by_hand(self.fight.nobody())
        engine.tick_countdown(self.fight, countdown, in_range(ticks, "The ticks", 1), impact)

    def remove_countdown(self, name: str) -> None:
        engine.remove_countdown(self.fight, self._countdown(name))

    def hide_countdown(self, name: str, hidden: bool) -> None:
        countdown = self._countdown(name)
        engine.start_countdown(self.fight, replace(countdown, hidden=hidden))

    def death_move(self, name: str, move: str, words: LastWords | None = None) -> Hit | None:
        """Returns a blaze's last blow, which is the caller's to `deliver`."""
        return death.death_move(self.fight, self._fighter(name), move, words or LastWords())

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
        engine.play_reactions(fight)
        while settle and self._settle_any():
            engine.play_reactions(fight)
        for countdown in fight.countdowns:
            owner = fight.by_id(countdown.owner)
            if countdown.owner and (owner is None or owner.status != "standing"):
                engine.remove_countdown(fight, countdown)
        offers.drop_settled(fight)
        result.tell_offers(fight, self._decider.offers_made)
        self._decider.offers_made.clear()
        return result.played(fight, self._done, self._named)

    def _settle_any(self) -> bool:
        assert self.fight.log
        touched = self._named | self.fight.log.subjects()
        stuck = [fighter for fighter in self.fight.fighters if fighter.waiting and fighter.id in touched]
        return any(self.settle_next(ref(fighter)) for fighter in stuck if fighter.present)

    def _fighter(self, name: str) -> Fighter:
        fighter = named(self.fight, name)
        self._named.add(fighter.id)
        return fighter

    def _everyone(self, names: Names) -> list[Fighter]:
        fighters = everyone_named(self.fight, [names] if isinstance(names, str) else names)
        if not fighters:
            raise BadInput("Name a creature.", needs="name")
        self._named.update(fighter.id for fighter in fighters)
        return fighters

    def _rolled(self, boxes: int | str) -> int:
        """Dice that come to nothing are no mistake, as a typed 0 is."""
        dice = Dice((), boxes) if isinstance(boxes, int) else parse(boxes)
        if not dice.pools:
            return in_range(dice.bonus, "The number of boxes", 1)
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


def _check_types_still_known(fighter: Fighter) -> None:
    """A change to its sheet can make a type matter that did not when the hit arrived."""
    try:
        for impact in fighter.waiting:
            engine.defense_against(impact)
    except BadInput:
        raise NotAllowed(
            f"A hit with no type waits on {fighter.name}, and its type would then matter. Settle the hits first."
        ) from None
