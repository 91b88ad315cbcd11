"""A fight as values again: the scene as it now is, and what there is to tell of it."""

from msgspec.structs import replace

from woundmark.rules.combat import offers, waiting
from woundmark.rules.combat.fight import Fight, Moment
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.record import Recorder
from woundmark.rules.model.action import Action
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.scene import Beat, Played, Result, Scene
from woundmark.rules.model.steps import Step


def played(fight: Fight, action: Action | None, moments: list[Moment], named: set[int]) -> Played:
    """`moments` are those of the `action`, and `named` holds the ids of all whom the table spoke of."""
    log = fight.log
    assert log
    _tell_offers(fight, log)
    after = {fighter: _frozen(fighter) for fighter in fight.fighters}
    creatures = tuple(creature for fighter, creature in after.items() if fighter.present)
    scene = Scene(creatures, fight.fear if fight.fear_changed else None, fight.countdowns, fight.downtime)
    watching = [fighter.id for watchers in fight.watchers.values() for fighter in watchers]
    struck = [fighter.id for moment in moments for fighter in (moment.target, moment.deed.actor)]
    offered = [offer.target for fighter in fight.fighters for offer in fighter.creature.offers if offer.amends]
    involved = tuple(sorted({*named, *watching, *struck, *offered, *log.seen, *log.subjects()} - {0}))
    damaging = any(moment.deed.power.plan and moment.deed.power.plan.damages for moment in moments)
    spare_faces = damaging and not any(moment.hit for moment in moments)
    action = action and replace(action, faces=log.kept())
    return Played(scene, _beats(log, after), _results(moments), action, involved, spare_faces, log.taken)


def _frozen(fighter: Fighter) -> Creature:
    creature = fighter.frozen()
    if fighter.waiting or creature.waiting:
        return replace(creature, waiting=tuple(map(waiting.frozen, fighter.waiting)))
    return creature


def _tell_offers(fight: Fight, log: Recorder) -> None:
    """Each ability once, and only if it is still on offer."""
    kept = [(owner, offer) for owner, offer in log.offers if offer in owner.offers]
    still = {(owner, offer.name): offer.compulsory for owner, offer in kept if offers.is_open(fight, owner, offer)}
    log.offers.clear()
    log.start()
    for (owner, name), compulsory in still.items():
        log.whisper(owner.adversary, owner, "offered", feature=name, how="must" if compulsory else "may")


def _beats(log: Recorder, after: dict[Fighter, Creature]) -> tuple[Beat, ...]:
    """A run of steps about one creature is a beat. Fear and countdowns do not part it: they follow it."""
    runs: list[tuple[Fighter | None, bool, list[Step]]] = []
    open_runs: dict[bool, tuple[Fighter | None, bool, list[Step]]] = {}  # by whether it is about nobody
    for who, told, secret in log.lines:
        if told is None:
            open_runs.clear()
            continue
        run = open_runs.get(who is None)
        if run is None or run[:2] != (who, secret):
            if who is not None:
                open_runs.clear()
            runs.append(run := (who, secret, []))
            open_runs[who is None] = run
        run[2].append(told)
    return tuple(Beat(after.get(who) if who else None, tuple(steps), secret) for who, secret, steps in runs)


def _results(moments: list[Moment]) -> tuple[Result, ...]:
    """Each roller's, against its first target. An adversary's 20 on a reaction roll succeeds, and no more."""
    results: dict[Fighter, Result] = {}
    for moment in moments:
        if (check := moment.check) and (roller := moment.deed.actor) not in results:
            critical = check.critical and not (roller.adversary and "reactions" in moment.tags)
            results[roller] = Result(
                roller.name, None if check.is_only_called else check.total, moment.success, critical
            )
    return tuple(results.values())
