"""The classes of words by which flavour is told from rules, and harmless words that are left from those that limit."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Other words for the grammar's own.
_SAME = {
    "a": "an",
    "additional": "extra aditional additonal",
    "ally": "adversary",
    "allies": "adversaries",
    "against": "vs versus agianst",
    "anyone": "anybody",
    "armor": "armour",
    "also": "additionally",
    "appear": "arrive",
    "attack": "counterattack",
    "be": "is are being",
    "can": "may",
    "shared": "joint",
    "choose": "pick select",
    "call": "bring deploy dispatch",
    "create": "build",
    "critical": "crit",
    "clear": "heal regain recover restore regenerate",
    "damage": "dmg",
    "deal": "inflict",
    "defeated": "killed slain",
    "difficulty": "dc diff",
    "everyone": "everybody",
    "fewer": "less lower",
    "gain": "get",
    "go": "goes",
    "have": "has",
    "hp": "hitpoint",
    "immune": "imune",
    "instead": "insted",
    "leap": "jump",
    "more": "greater higher worse further farther",
    "on": "upon",
    "only": "merely",
    "pc": "enemy foe opponent character player",
    "pcs": "enemies foes opponents characters players",
    "point": "location position spot",
    "range": "distance",
    "release": "disgorge",
    "scene": "fight encounter combat battle battlefield",
    "start": "begin",
    "let": "allow permit",
    "force": "compel",
    "threshold": "category",
    "temporarily": "briefly momentarily",
    "immediately": "instantly",
    "summon": "spawn",
    "spend": "expend pay",
    "reduce": "decrease lessen",
    "decreasing": "decreasing",
    "manual": "long-term",
    "reduced": "decreased lowered lessened",
    "moved": "carried swept",
    "back": "backward backwards",
    "forward": "forwards",
    "standard": "normal usual basic regular",
    "knock": "shove",
    "knocked": "shoved blown launched",
    "pull": "haul yank",
    "pulled": "drawn yanked hauled reeled",
    "pushed": "driven blasted",
    "throw": "hurl fling",
    "thrown": "hurled flung tossed",
    "succeed": "suceed succed",
    "success": "sucess succes",
    "successful": "sucessful succesful successfull",
    "take": "suffer sustain receive recieve",
    "themselves": "themself itself himself herself yourself",
    "they": "them he she him",
    "those": "these",
    "toward": "towards",
    "until": "untill till til",
    "when": "whenever",
    "while": "whilst whereas",
    "who": "which",
}
SYNONYMS = {other: word for word, others in _SAME.items() for other in others.split()}

# Conditions that homebrew gives with no capital.
CONDITIONS = _words("""
    asleep bleeding blinded burning charmed confused cursed dazed deafened disoriented entangled frightened grappled
    invisible paralyzed petrified poisoned silenced slowed staggered stunned terrified weakened
    """)
# What a price can buy that changes nothing that woundmark keeps.
TALK = _words("describe convince persuade")
# What can be summoned and is no creature.
THINGS = _words("wall barrier shield pool cloud fog mist storm sphere portal rift trap circle zone field bolt")
# After these, it is someone else who acts.
LETTING = _words(
    "let allow permit force compel cause command order urge instruct tell letting allowing forcing causing"
)
# Words that limit, deny or date what is near them.
HEDGES = _words("""
    if when while until unless except only but however instead otherwise rather not no none never cannot without
    neither nor unable after before during once twice thrice again always sometimes usually provided whether where
    wherever depending long per chance random randomly coin either following corresponding next first last
    round turn minute hour day night dusk dawn noon midnight daylight sunlight moonlight moon sunrise sunset morning
    evening tomorrow underwater indoors outdoors alone bypass ignore negate prevent require would
    including excluding UNLIKE refuse rarely seldom pretend
    """)
# Words that say where, which the grammar sees as PLACE.
PLACES = _words("above below behind beneath beside beyond outside near under among adjacent")
# Words of the rules. These and the hedges are never flavour.
RULE_WORDS = _words("""
    NUMBER DICE SIGNED COND NAME QUOTE TRAIT SEVERITY SYMBOL LPAREN RPAREN , : and then or
    attack damage hp stress hope fear slot armor roll reroll mark marked spend clear gain lose deal half halve halved
    double triple advantage disadvantage bonus penalty difficulty evasion threshold resistant resistance immune immunity
    condition countdown tick spotlight spotlighted summon replace defeated die succeed success successful fail failure
    hit miss must reduce increase additional direct token feature action reaction proficiency experience critical
    defeat kill slay sacrifice destroy destroyed stun paralyze petrify blind restrain
    effect buff dispel cancel suppress disarm
    minion target targets pc pcs ally allies creature creatures become
    """)

# In the grammar, each matches any one word but these.
WILDCARDS = {
    "PLAIN": HEDGES | RULE_WORDS,
    "UNREAD": _words(", and then"),
    "PICKING": _words("""
        , and then DICE SIGNED advantage disadvantage deal take become must fail succeed instead once twice thrice per
        until again if when while unless but
        """),
    "SEEN": _words(", QUOTE"),
    "BRIEF": _words(", QUOTE to"),
    "ANY": _words(""),
}

# What woundmark sees for itself.
TRACKED = _words("""
    attack damage hp stress slot mark marked roll succeed fail success failure critical hit miss
    defeated spotlight spotlighted
    """)
OUTCOMES = _words("success failure succeed fail failed succeeded pass miss")
PREPOSITIONS = _words("in on at with within against from by for as of PLACE")

# Words that are left may not be harmless if they hold one of these. They may...
# ...limit the rest of their sentence, or only what came before them in it,
DOUBTS = (HEDGES | _words("can :")) - _words("next first last long again")
LOOKS_BACK = _words(
    "if when while unless instead but except rather otherwise however provided each including excluding"
)
# ...limit an earlier sentence, speak of it, or open a scope for later ones,
LIMITS = _words("only unless except however but instead otherwise rather bypass ignore negate require nothing")
LESSENS = _words("""
    half halve halved reduce reduced fewer maximum immune unaffected avoid dodge resist safe spared exempt divide split
    """)
ENDINGS = _words("until clear cleared release released freed end last shake")
REFERS = _words("this that those such lose bonus benefit resistance resistant immunity immune end")
SCOPES = _words("when if while until after before during : following corresponding DICE ? form choose")
# ...or be the price of the rest, or its drawback.
COSTS = _words("mark spend lose sacrifice NUMBER DICE attack roll must token kill defeat destroy damage")
HARMS = _words(
    "mark take lose spend become COND defeated die defeat sacrifice disadvantage cannot destroy destroyed hp act"
)
