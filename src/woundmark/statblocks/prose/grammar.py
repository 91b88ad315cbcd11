"""The grammar of a feature's sentences.

A rule with a Capital leaves a phrase in the tree, and one with an _underscore is only shorthand. A word is written
in its plain form, since `tokens` turns "takes" and "suffering" into "take". `a/b` is either word, `[x]` is optional,
`(x | y)` is a choice, and `*` and `+` repeat. CAPITALS are kinds of token, or the vocabulary's `WILDCARDS`.
"""

GRAMMAR = """
# Sentences
Sentence  = _opener* _step* ((Clause | Left) [Trailing] [Aside] | Left_rest) | Countdown
_step     = (Clause | Left) Link | Clause_save Link_or | Clause_lead Link_to
_opener   = (Limit | Outcome | Face | Until | On | ForEach | Anew | Willing) [,/:] | When , | Hasty | also/then [,]
Trailing  = [,] (_when _check (and _check)* | Outcome | Limit | ForEach)
Link      = , [and] | and | then
Link_or   = [,] or
Link_to   = to | as | :
Clause    = _doer _predicate
Clause_save = _doer Save
Clause_lead = _doer (Track | Choose | Move | Flavour)
_doer     = [Subject] _modal* [Forced]
Subject   = _who | Self and Target | Blows | GM | the/this condition/effect | It
It        = this [damage] | the damage
Forced    = force/cause/make/have/let _who [to] [also/immediately/instead]
_modal    = must | can | also | then | immediately | still | each | all | instead | either | choose to
Flavour   = PLAIN (PLAIN | Target | or PLAIN | NUMBER point)*
Left      = [Subject] UNREAD+
Left_rest = [Subject] ANY+
Aside     = ([,] as | LPAREN | from the | to) ANY+
Eyes      = QUOTE | SEEN+

# Openers
Limit     = [up to] (once | twice | NUMBER time) per/a/each (scene | session | [short/long] rest)
Outcome   = on a [successful] success/hit/attack | on a failure/miss | if the/this attack succeed/hit/fail/miss
          | either way | hit or miss | pass or fail | otherwise
Face      = on a [result/roll of] NUMBER [or (NUMBER | more/fewer)]
On        = on Rolls | with this
ForEach   = for each [target/creature/pc [_relative]]
Anew      = separately
Willing   = if SELF choose
When      = _when _check (and _check)*
Hasty     = _when Check (and Check)*
_when     = when | if | unless | while | after | each/any/every time | the first time | as long as
_check    = Check | Partly | Eyes
Partly    = Check Eyes

# Who
_who      = Self | They | Target
Self      = SELF | themselves | those minion
They      = they [both] | it | both of they | each NUMBER
_whose    = _who 's
Target    = [_count] [other] [affected/nearby/chosen/single] [_state] _noun _qualifier* [_relative]
_count    = the | that | those | this | all [of the] | each/every | any | [each of] [up to] Amount
_noun     = target/targets/creature/creatures/pc/pcs/attacker/ally/allies/anyone/everyone/group
_qualifier = Within | Area | Holding | within/in (range | the scene | the/this/that area) | affected
          | [who/that be] _state [by Self | _this_way]
_this_way = [in] this way | by/from this feature
Within    = (within | in | up to | at) [a] RANGE [range] [of (_who | Point | each other | where they were)]
Area      = in front [of _who] | in/along (a [straight] | the/that) line/cone | in _whose path | in the way
Holding   = (with | who/that have) (Bound [marked] hp/hope | marked hp)
_relative = who/that Check | Landed | Doing
Landed    = [who/that] (Self | the/this attack) (succeed/succeeded against | hit) |
            hit/damaged [by (Self | the/this attack)]
Doing     = who/that/whose/they/move/DOING/PLACE/in/on/with/without/caught PICKING*
Point     = a/the/that/this point | _whose last point
Blows     = (_whose | the | this | all) [next] [standard] attack/action [roll] | [all] attack [roll] [made] against _who
          | [all] attack (made by _who | _who make | made) [while spotlighted/COND [_this_way]]
          | [all] damage (dealt by _whose [standard] attack | _who deal)

# How much, and for how long
Amount    = a | NUMBER | DICE
Bound     = NUMBER [or more/fewer] [of _whose] | (at least | more/fewer than | exactly) NUMBER/a | no | any | a
          | (half or more | at least half) [of] _whose
Quantity  = ([up to] Amount | all [of] [_whose]) [additional] _reserve | [a number of] _reserve Equal
          | all _reserve and hp/stress
_reserve  = hp/stress/hope/fear/slot
Equal     = equal to (the [number of] (hp [_who] marked [from this attack] | pcs [in the scene])
          | _whose marked hp/stress
          | the number/amount of (fear SELF have | hp/stress _who have marked) | GM 's fear)
Damage    = [[a] additional] (Amount | SEVERITY | half/double/triple | SIGNED) [additional] _harm
          | [additional] _harm [Equal]
_harm     = [direct] [TYPE [SLASH TYPE]] [direct] damage | [_whose] standard damage
Types     = all | TYPE (and/or/, [and/or] TYPE)*
Rolls     = [a | all | the | this | _whose] [next] ([standard] attack [roll] | action [roll] | [reaction/TRAIT] roll)
            [[made] against _who]
Until     = until [after] _end ([,] or [until] _end)* | for the rest of the scene
_end      = Check | Time | Ending
Time      = [at] the end of the scene | the scene end | (a | _whose next | they take a) [short/long] rest
          | the next (roll with fear | attack against they)
          | _whose next ([standard] attack | action [roll] | roll [with hope] | spotlight)
Ending    = QUOTE | UNREAD+ (, [or] TRAIT roll)* [, end/clear (the/both condition) [, UNREAD+]]
_state    = COND | NAME | QUOTE

# What happens, or holds
Check     = [_who] [next/first] _event _detail* [for the first time] | Incoming | Tally | Die | Told
_event    = Hits | Tries | Misses | Struck | Hurt | Deals | Marks | Wounds | Falls | Heals | Rolled | Acts | Triggers
          | Is | Has | Near | Unable
_detail   = Using | By | Against | Nearby
Nearby    = [while/from] Within
Using     = from/by/with/on (a | the | this | [NUMBER of] _whose) ([standard] attack | TRAIT roll) [[made] by _who]
          | with this
By        = from/by _who
Against   = [made] against _who
Incoming  = a [successful] attack _detail* [be made | succeed | hit | miss | fail | do not succeed/hit] [Self] _detail*
_blow     = [standard] attack [roll]
Hits      = (make a successful | successfully make a | succeed on/with [a] | hit with a) _blow [on _who] | (hit
          | successfully attack/hit) [_who]
Tries     = make a _blow | attack [_who]
Misses    = miss [_who] | fail [on] a _blow
Struck    = [be] attacked/missed | be hit
Hurt      = [would] take _wound
Deals     = deal _wound [to _who]
_wound    = [any | at least] [SEVERITY [or more/SEVERITY]] [Types] damage
Marks     = mark/marked [Bound] hp/stress/slot
Wounds    = ['s [standard] attack] cause _who to mark [Bound] hp
Falls     = mark _whose last hp | be defeated | die
Heals     = clear [Bound] hp
Rolled    = roll [a (failure | [critical] success)] [with hope/fear] | make a [action/TRAIT] roll | critically succeed
          | fail/failed/succeed/succeeded/pass [[on] (a [action/TRAIT] roll | the [reaction] roll)] [with hope/fear]
Acts      = act | [be] spotlighted | (be in | take | have) the spotlight | spotlight Self
Triggers  = [the countdown] (trigger | reach NUMBER)
Is        = [be] [already] [not] _state (or _state)* [_this_way]
Has       = have [marked] [Bound] [marked/unmarked] hp/stress/hope/slot [marked]
Near      = be Within
Unable    = (cannot | be unable to | be not able to) [mark/lose Quantity]
Tally     = Bound hp be marked
Die       = DICE roll Bound
Told      = the roll/attack be (a (failure | [critical] success) | with hope/fear) | the damage be SEVERITY [or more]

# What is done
_predicate = Track | Attack | Save | Deal | Take | Become | Inflict | Summon | Replace | Spotlight | Choose | Roll
          | Start | Tick | Cure | Escape | Ends | Move | Flavour | _modifier [Until]
Track     = mark/spend/clear/gain/lose Quantity (and/or Quantity)* [from/on _who] [_for_nothing]
_for_nothing = without gain/receive/use (_whose | the) benefit [LPAREN they can still use armor UNREAD+ RPAREN]
Attack    = (make (a | _whose | NUMBER) [standard/shared] attack [roll] [_edge] [against/on _who] | attack [_who])
            [_edge] [for Damage]
_edge     = with/at advantage/disadvantage
Save      = (make | succeed on | pass) a TRAIT (or TRAIT)* reaction roll [LPAREN [difficulty] NUMBER RPAREN]
Deal      = deal Damage [each] [to _who | against _who] [_instead] [Until]
Take      = take (Damage | the damage instead)
_instead  = instead [of _whose (standard | [standard] damage)]
Become    = [[be] made | be | become | fall | count as] [also] [temporarily] _state ((, [and]
          | and) [temporarily] _state)*
            [Bonds] [Until] | have/gain the _state condition [Until]
Bonds     = by/in/within (_things | Self)
_things   = [a | the | _whose] [DOING/WORD/TYPE] WORD/DOING [of WORD]
Inflict   = [temporarily] restrain/NAME _who [Until]
Summon    = summon [up to] [Amount] Named [minion] [TIMES Amount] [LPAREN srd RPAREN] [Within]
            [[,] who/that (appear Within [and Enters] | Enters)]
Enters    = [immediately] take the spotlight | be [immediately] spotlighted
Replace   = (replace _who with | split [_who] into | turn/transform into) [the | Amount] Named [TIMES Amount]
            [LPAREN (srd | with no marked hp or stress) RPAREN]
Named     = QUOTE | [SEVERITY] NAME+
Spotlight = spotlight/activate _who [and _who] [again] [for half damage]
          | spotlight (all [other] | [up to] Amount | the) Named [Within]
          | take the spotlight [again | a second time [this/that [gm] turn]]
Choose    = choose/target (_who | Point [Within])
Roll      = roll a DICE
Start     = activate/start (the countdown | a [NAME+] Countdown)
Countdown = countdown LPAREN [loop] Amount RPAREN
Tick      = tick down [the countdown]
Cure      = (clear/end/lose (_state | the/this condition/effect) | be freed [automatically]
          | end) when/if _end ([,] or [when/if] _end)*
Escape    = (break free | escape | free themselves | be freed | end/clear the/this condition/effect) UNREAD+
Ends      = this end | clear/end the condition | be knocked/thrown from/off _whose WORD [and lose this benefit]
Move      = (move/fly/leap/teleport/charge/swim/burrow/dash/rush
          | (move/knock/push/pull/throw/drag/teleport) _who) _where+
          | be knocked/pushed/pulled/thrown/moved/dragged _where+ | fall down/prone
_where    = back | away [from _who] | forward | over | down | prone | anywhere | toward/with (_who | Point) | Nearby
          | to/into ([a] RANGE [range] [of/with/from (_who | where they were)] | a/that point) | Path
          | instead of RANGE range | before take a action | in a [straight] line
Path      = through/across/along _things

# What is changed
_modifier = Resist | Bars | Edge | Bonus | Reduce | Halved | Reroll | Hope | Destroy | Combine | Idle | Pierce
Resist    = ((be resistant/immune/COND | have/gain resistance/immunity) to | resist) Types damage
Bars      = cannot be/become [made] _state (or [be] [made] _state)*
          | be immune to [be/the] COND (and/or COND)* [condition]
Edge      = (have/gain | roll with | be made with) advantage/disadvantage [on Rolls | against _who]
          | make Rolls with advantage/disadvantage
Bonus     = gain/have/take [a] SIGNED [bonus/penalty] to (Stat | Rolls [and Stat])
          | gain/have a bonus to (Stat | Rolls [and Stat]) Equal | roll with a (SIGNED bonus/penalty
          | bonus Equal) [on Rolls]
          | increase Stat by (NUMBER | SIGNED) | add [a] (NUMBER | DICE | SIGNED) to (Stat | Rolls)
Stat      = [the | _whose] (difficulty | evasion | damage [roll | dealt] | [damage] threshold)
Reduce    = (reduce (it | _incoming) by (Amount | half) | halve (it | _incoming)
          | reduce the severity by Amount threshold)
_incoming = [the/that/all] [incoming] [TYPE] damage [taken]
Halved    = halve _whose evasion | 's evasion be halved [against the/this attack]
Reroll    = reroll [the/that attack/roll/die]
Hope      = 's hope die be a DICE | replace _whose hope die with a DICE | use a DICE as _whose hope die
Destroy   = destroy a slot LPAREN or with none left , the target mark a additional hp RPAREN
Combine   = combine this/the damage | of SELF 's kind attack as NUMBER and combine they 's damage
Pierce    = (ignore/bypass | cannot be reduced by/with) armor/slot
Idle      = cannot (act | take action)
"""

# What a phrase weighs, and then each of its own words. A sentence takes its lightest parse.
WEIGHTS = {
    "Link": (1, 0),
    "Link_to": (1, 0),
    "Check": (1, 0),
    "Using": (2, 0),
    "Nearby": (3, 0),
    "Blows": (4, 0),
    "Edge": (1, 0),
    "On": (4, 0),
    "Bonds": (7, 10),
    "Escape": (0, 5),
    "Eyes": (12, 10),
    "Ending": (12, 10),
    "Doing": (15, 11),
    "Flavour": (17, 10),
    "Hasty": (41, 0),
    "By": (1, 0),
    "Path": (7, 10),
    "Aside": (20, 201),
    "Left": (23, 200),
    "Left_rest": (29, 200),
}
