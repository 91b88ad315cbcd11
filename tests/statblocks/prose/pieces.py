"""Features that are put together at random from invented pieces."""

import re

PIECES = {
    "feature": [
        "<limit><price> to <move>",
        "<move>",
        "When <trigger>, you can <price> to <move>",
        "When <trigger>, <own>.",
        "When the Toad <meets>, the target <harm>.",
        "When the Toad <meets>, you can <price> to make the target Dizzy <until>. While Dizzy, they <burden>.",
        "The Toad <passive>.",
        "While the Toad <state>, it <passive>.",
        "When the Toad takes <type> damage, you can <price> to <defense>.",
        "When the Toad makes a successful standard attack, you can <price> to deal an extra <dice> damage.",
        "Countdown (Loop 3). When the Toad takes damage for the first time, activate the countdown. "
        "When it triggers, <move>",
    ],
    "move": [
        "make an attack against <whom>. On a success, the target <harm>.",
        "make a standard attack against <whom>. On a success, the target <harm> and <own>. On a failure, <own>.",
        "attack <whom>. On a hit, deal <dice> <type> damage. If the target marks HP, they become Vulnerable <until>.",
        "force <whom> to make <save>. On a failure, the target <harm>. On a success, they mark a Stress.",
        "force <whom> to make <save>. Targets who fail take <dice> <type> damage. Targets who succeed take half.",
        "make two standard attacks against a target.",
        "deal <dice> <type> damage to all PCs within <range>.",
        "summon <count> Cinder Newts.",
        "become Hidden until you attack.",
    ],
    "limit": ["", "Once per scene, ", "Twice per rest, "],
    "price": ["mark a Stress", "spend a Fear", "spend 2 Fear", "mark an HP"],
    "whom": ["a target within <range>", "all PCs within <range>", "up to three targets within <range>", "a PC"],
    "range": ["Melee range", "Very Close range", "Close range", "Far range"],
    "save": ["an Agility Reaction Roll", "a Presence Reaction Roll (14)", "a Strength or Finesse Reaction Roll"],
    "harm": [
        "marks <count> Stress",
        "loses a Hope",
        "becomes Restrained <until>",
        "has disadvantage on their next attack",
        "must lose a Hope or mark 2 Stress",
        "marks an Armor Slot",
    ],
    "own": ["you gain a Fear", "the Toad clears <count> HP", "the Toad becomes Hidden", "the Toad clears a Stress"],
    "trigger": [
        "the Toad <meets>",
        "a PC within <range> rolls with Fear",
        "an ally is defeated",
        "the Toad takes Severe damage",
        "the Toad is spotlighted",
        "a PC kicks the kiln",
    ],
    "meets": ["makes a successful attack", "deals Major or greater damage", "causes a target to mark HP"],
    "until": ["until they clear an HP", "until the end of the scene", "until they roll with Hope", "until they rest"],
    "burden": ["have disadvantage on attacks", "mark a Stress when they act", "can't clear HP", "are Vulnerable"],
    "passive": [
        "is resistant to <type> damage",
        "deals direct damage",
        "has advantage on attacks",
        "gains a +2 bonus to its Difficulty",
        "deals double damage to Restrained targets",
    ],
    "state": ["is Hidden", "is in its kiln", "has 2 or more marked HP"],
    "defense": ["halve the damage", "reduce the damage by <dice>", "take no damage", "mark 1 fewer HP"],
    "count": ["2", "3", "1d4"],
    "dice": ["1d6", "2d8+3", "3d12"],
    "type": ["physical", "magic"],
}


def feature(rng, text="<feature>"):
    while "<" in text:
        text = re.sub(r"<(\w+)>", lambda found: rng.choice(PIECES[found[1]]), text)
    return text[0].upper() + text[1:]
