"""A fight as values again: the scene as it now is, and what there is to tell of it."""

from msgspec.structs import replace

from woundmark.rules.engine import Fight, Fighter, Impact, Recorder
from woundmark.rules.model.creature import Creature, Offer
from woundmark.rules.model.scene import Beat, Played, Result, Scene
from woundmark.rules.model.steps import Step
from woundmark.rules.table import offers, waiting
from woundmark.rules.table.actions import Done


def played(fight: Fight, done: Done, named: set[int]) -> Played:
    """`named` holds the ids of all whom the table spoke of."""
    log, impacts = fight.log, done.impacts
    assert log
    after = {fighter: _creature(fighter) for fighter in fight.fighters}
    scene = _scene(fight, after)

    involved = named | log.seen | log.subjects()
    involved.update(offer.target for fighter in fight.fighters for offer in fighter.creature.offers if offer.amends)
    involved.update(fighter.id for watchers in (*fight.watchers, fight.aiders) for fighter in watchers)
    involved.update(fighter.id for impact in impacts for fighter in (impact.target, impact.use.actor))
    involved.update(impact.use.move.striker.id for impact in impacts)
    could_damage = any(impact.use.move.plan and impact.use.move.plan.damages for impact in impacts)
    return Played(
        scene,
        _beats(log, after),
        _results(impacts, done.highest_hit),
        action=done.action and replace(done.action, faces=log.kept()),
        involved=tuple(sorted(involved - {0})),
        spare_faces=could_damage and not any(impact.hit for impact in impacts),
        offer=done.offer,
    )


def scene_of(fight: Fight) -> Scene:
    return _scene(fight, {fighter: _creature(fighter) for fighter in fight.fighters})


def _scene(fight: Fight, frozen: dict[Fighter, Creature]) -> Scene:
    creatures = tuple(creature for fighter, creature in frozen.items() if fighter.present)
    return Scene(creatures, fight.fear if fight.fear_changed else None, fight.countdowns, fight.downtime)


def tell_offers(fight: Fight, made: list[tuple[Fighter, Offer]]) -> None:
    """Each ability once, and only if it is still on offer."""
    assert fight.log
    still_open = [
        (owner, offer) for owner, offer in made if offer in owner.offers and offers.is_open(fight, owner, offer)
    ]
    is_compulsory = {(owner, offer.name): offer.compulsory for owner, offer in still_open}
    fight.log.start()
    for (owner, name), compulsory in is_compulsory.items():
        fight.log.whisper(owner.adversary, owner, "offered", feature=name, how="must" if compulsory else "may")


def _creature(fighter: Fighter) -> Creature:
    creature = fighter.frozen()
    if fighter.waiting or creature.waiting:
        return replace(creature, waiting=tuple(waiting.stored(impact) for impact in fighter.waiting))
    return creature


class _Run:
    """Steps in a row about one creature, or about nobody."""

    def __init__(self, who: Fighter | None, secret: bool) -> None:
        self.who = who
        self.secret = secret
        self.steps: list[Step] = []


def _beats(log: Recorder, after: dict[Fighter, Creature]) -> tuple[Beat, ...]:
    """A run of steps about one creature is a beat. Fear and countdowns do not part it: they follow it."""
    runs: list[_Run] = []
    still_open: dict[Fighter | None, _Run] = {}
    for who, told, secret in log.lines:
        if told is None:
            still_open.clear()
            continue
        if who not in still_open or still_open[who].secret != secret:
            if who is not None:
                still_open.clear()
            still_open[who] = _Run(who, secret)
            runs.append(still_open[who])
        still_open[who].steps.append(told)
    return tuple(Beat(after.get(run.who) if run.who else None, tuple(run.steps), run.secret) for run in runs)


def _results(impacts: list[Impact], highest_hit: int | None) -> tuple[Result, ...]:
    """Each roller's, against its first target. An adversary's 20 on a reaction roll succeeds, and no more."""
    results: dict[Fighter, Result] = {}
    for impact in impacts:
        check, roller = impact.check, impact.use.actor
        if check and roller not in results:
            critical = check.critical and not (roller.adversary and "reactions" in impact.tags)
            total = None if check.is_only_called else check.total
            results[roller] = Result(roller.name, total, None if impact.is_unjudged else impact.success, critical)
            if highest_hit is not None and highest_hit != results[roller].against_further_minions:
                results[roller] = replace(results[roller], highest_hit=highest_hit)
    return tuple(results.values())
