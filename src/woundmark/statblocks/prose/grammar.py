"""The grammar of a feature's sentences.

A rule with a Capital leaves a phrase in the tree, and one with an _underscore is only shorthand. A word is written
in its plain form, since `tokens` turns "takes" and "suffering" into "take". `a/b` is either word, `[x]` is optional,
`(x | y)` is a choice, and `*` and `+` repeat. `Link_or` is one way to write a `Link`, and leaves a phrase of that kind.
CAPITALS are kinds of token, or the vocabulary's `WILDCARDS`.
"""

GRAMMAR = """
# Sentences
Sentence  = _opener* _step* ((Clause | Clause_damage | Left) [Trailing] [Aside] | Left_rest)
          | Countdown | _remark
_remark   = LimitSentence | Toll | Escape_first | Arrival | Release | Hindered | Restated | Weakened | Spotlight_allies
_step     = (Clause | Clause_damage | Left) Link | Clause Trailing_mid Link | Clause_save Link_or | Clause_lead Link_to
          | Clause_lead Trailing_price Link_to | Clause Link_but | Clause_lead Link_who
_opener   = (Limit | Often | Outcome | DieResult | Until | On | ForEach | Separately | IfChosen) [,/:] | Outcome_head :
          | LPAREN (Limit | Often) RPAREN
          | (When | When_start | When_both) , | When_on ,/: | When_named | WhenNoComma | Then [,]
          | When_said : | When_zero [,/:] | DieResult_bare :
Trailing  = [,] (_when _checks | Outcome | Limit | Often | ForEach) | to Check_to [Until]
          | on/with/after Check_roll | Outcome Description_end
          | at the start of Check_start | Eyes_time | _when Check Until | LPAREN (Limit | Often) RPAREN
Trailing_price = while/when/if (Check | Eyes_short)
Eyes_short = BRIEF+
Trailing_mid = Outcome
Link_who  = , who
Link      = , [and/so] | [,] [and] then | and
Link_or   = [,] or
Link_to   = to | as | :
Link_but  = [,] but
Clause    = _doer _predicate [Description] | Reduce_passive | Subject_own Reduce | Subject : Save_bare
          | [Subject] _modal* Forced_cut Lowered_by [Until]
          | [[Subject] _modal* Forced_give] (Edge_bare | Bonus_bare | Resist_bare) [Until]
Clause_damage = Deal_bare | Strain_bare | Nothing_bare
Nothing_bare = no effect/damage
Clause_save = _doer (Save | Escape) | Subject : Save_bare
Clause_lead = _doer (Track | Track_one | Choose | Move | Flavour)
_doer     = [Subject] _modal* [Forced] | Subject_made
Subject_own = Self 's _thing
Subject_made = have/make Attacks
Subject   = _who | They_each | ItsKind | Self and Target | Attacks | GM | the/this/that condition/effect | It
ItsKind       = the/those Named
It        = this [damage] | the damage
Forced    = (force/cause _who to | make/have/let/leave _who [to]) [also/immediately/instead]
Forced_give = give/grant _who
Forced_cut = reduce _who
Lowered_by = 's Stat by NUMBER
_modal    = must | can | only | automatically | also | then | immediately | still | each | all | instead | either
          | choose to/:

# What is passed over, or left, or is for the table to judge
Flavour   = (PLAIN | hit Target with) (PLAIN | Target | or PLAIN | NUMBER point | the/'s NAME+ | of fear/hope
            | target Target | from NUMBER WORD to another)*
          | become DOING/WORD | a RANGE area around that/the point become PLAIN+ [NAME]
Description     = as (_who | THING | PLAIN PLAIN) (PLAIN | the/that target/pc/creature )+ | from _things
Description_end = as (_who | THING | PLAIN) PLAIN+
Manner    = with/use (_whose | a | the) _thing
Manner_first = WORD/DOING | NAME+
Manner_last = (use (_whose | a | the) | with _whose) _thing
Bonds     = by/in/within/inside/with/PLACE (_things | Self)
Path      = through/across/along/onto/off _things | through [other] creatures
          | into (the _thing | _whose _thing | THING | _thing) | out of _things
          | to the ground
Purpose_help = to aid/assist/help/defend/protect/guard/serve/enforce/reinforce (PLAIN | 's will)*
Purpose   = to PLAIN+
_things   = [a | the | _whose] _thing | THING
_thing    = [DOING/WORD/TYPE/long] [DOING/WORD] WORD/DOING [of (WORD | Self)]
Left      = [Subject] UNREAD+
Left_rest = [Subject] ANY+
Aside     = ([,] as | LPAREN | from a/the | to | use a/the | by DOING) ANY+
Eyes      = SEEN+ [(, SEEN+)* , or SEEN+]
Eyes_quoted = QUOTE
Only      = to/against/related/made/in/from PICKING+

# Openers
Limit     = (_times per/a/each | NUMBER SLASH) (scene | session | [short/long] rest)
LimitSentence  = (this [feature/ability/action/reaction/move] can [only] be used/done | SELF can [only] do/use this
            [feature/ability/action/reaction/move] | [usable] | this [can] [only] happen/occur/work)
            [only] (Limit | Often)
          | this [can] (only happen/occur/work | happen/occur/work only) Limit_once
Limit_once = once
Often     = _times per/a/each [gm] day/round/turn
_times    = [up to] (once | twice | NUMBER time)
Outcome   = on [a] (success | failure) | on [a] [successful] hit | on a successful attack | on a miss
          | on a failed/successful ([reaction] roll | save) | on a fail/save/pass | on the target 's success/failure
          | if the/this attack (succeed/hit/fail/miss | be successful)
          | if it hit/miss/succeed | if they/SELF succeed | if SELF hit/miss
          | if successful/failed | either way | hit or miss | pass or fail | otherwise
Outcome_head = success/failure/fail/pass/hit/miss
DieResult      = on [a] [result/roll of] NUMBER [or (NUMBER | more/fewer) | SIGNED]
DieResult_bare = NUMBER or more/fewer
On        = on Rolls | with this
ForEach   = for each failure | for each [target/creature/pc [_relative | made _state _this_way]]
Separately      = separately
Then      = also/then | in addition [to [deal] [the/this] damage]
IfChosen   = if SELF (choose | do [so])
When      = (_when | once) _checks | only Eyes_quoted
When_said = Check_said
Check_said = _who _event _detail* | Incoming
When_zero = at Check_zero
Check_zero = Triggers_zero
Triggers_zero = NUMBER
When_named = Eyes_named :
Eyes_named = NAME/COND/DOING
When_start = at the start of Check_start | Eyes_time | on Check_death
Eyes_time = at the start/end of PLAIN* turn/round/spotlight/scene | each/every round/turn
Check_death = Falls_noun
Falls_noun = [_whose] death
Check_start = [each of] (Self 's | it/they 's) Acts_start
Acts_start = spotlight/turn
When_on   = on/after Check_on
Check_on  = Incoming | Fact_on | Hurt _detail*
Fact_on   = a critical [success/hit]
Check_roll = Rolled_any
Rolled_any = a/each/every/any ([pc] [action] roll | pc action) [with hope/fear] [[the | a] pc/pcs make]
Check_to  = Rolled_to
Toll      = Target must Track to (Move | Eyes | Eyes_attack)
Eyes_attack = attack SELF | make a RANGE/ranged attack [against SELF]
Rolled_to = make (a action roll | action roll)
WhenNoComma     = _when Check (and Check)*
_when     = when | if | unless | while | after | before | each/any/every time | as long as
          | [the] first time [(in a | each/per/this) scene/round/turn]
_checks   = _check (and _check)* | Check or Check
_check    = Check | Partly | Eyes | Eyes_quoted
Partly    = Check Eyes

# Who
_who      = Self | They | Target | Target_all | Target_named | Target_with
Self      = SELF | themselves | those/the minion | it 's source
They      = they [both] | it | all/both/each of they | each NUMBER
They_each = each
_whose    = _who 's
Target    = [_count] [other] [affected/nearby/chosen/single/different/same/remaining] [_state] _noun _qualifier*
            [_relative]
          | [_count] [other] Doing_sort _noun _qualifier* | [_count] Within_first _noun
Target_with = Doing_with
Doing_with = the/that target and [all/any/each/every] [other] _noun Within
Within_first = RANGE
Target_named = [all/each/any/a/another] [other] [allied] Doing_named [ally/allies] Within
Doing_named = NAME+
Doing_sort = WORD/DOING/UNLIKE | tier NUMBER [or NUMBER/fewer] [WORD/NAME]
Target_all = all (Within | Area)+ | those/any/anyone/all/each/people [_qualifier] (who/that Check | Landed)
          | each NUMBER Landed | [all [of] | Amount of] (Self | it) 's allies [Within]
_count    = Same | the | another | both | that | those | this | all [of the] | each/every | any [number of]
          | [each of] [up to] Amount
_noun     = target/targets/creature/creatures/pc/pcs/attacker/ally/allies/anyone/everyone | group [of pcs/targets]
_qualifier = Within | Area | Holding | anywhere Within | within/in (range | the scene | the/this/that [affected] area)
          | affected | present | [that] SELF/it can see
          | [who/that be] _state [by Self | _this_way] | Self have _state
_this_way = [in] this way | by/from this feature
Within    = (within | in | up to | at) [a] RANGE [range] [of/from (_who | Point | each other | where they were)]
          | with [a] RANGE range | within _whose RANGE range
          | within/in a RANGE (area/radius [around/of (Self | Point)] | cone/line)
Area      = in front [of _who] | in/along/on (a [straight] | the/that) line/cone | in/along the way
          | in/along (_whose | the/that) path [when/as (they/it/SELF) move] | between _who and Point
Holding   = (with | who/that have) (Bound [marked] hp/hope/stress | marked hp/stress)
          | who/that have marked Bound_most hp
Bound_most = (half [or more] | at least half) [of] _whose
_relative = who/that Check | Landed | Doing
Landed    = [who/that] (Self | it/they | the/this attack) (succeed/succeeded/fail/failed against | hit/miss/missed)
          | Self make a successful attack against | hit/damaged/struck [by (Self | the/this attack)]
          | hit/damaged/struck by Self 's [standard] attack | who/that be hit/struck [by (Self | the/this attack)]
          | Self be successful against
Doing     = who/that/whose/they/move/DOING/PLACE/inside/in/on/with/without/caught PICKING* | within (the _thing | THING)
Point     = a/the/that/this [chosen] point/area | the [WORD/DOING] WORD | _whose last point | THING
Attacks   = a successful attack | ([all] [of] _whose | the | this | all) [next] [standard] attack/action [roll]
          | [all/any | the next] attack [roll] ([made] against | target) _who
          | [all/any | the next] [successful] attack ([made] by/from _who | _who make | made)
            [while [SELF be] spotlighted/COND/NAME [_this_way]]
          | _whose damage | [all/any] damage (dealt by _who | dealt/from [by] _whose [standard] attack | _who deal)
          | each [successful] attack/hit | _whose [standard] attack [roll] Against

# How much, and for how long
Amount    = a | NUMBER | DICE
Bound     = NUMBER [or more/fewer] [of _whose] | (at least | more/fewer than | exactly) NUMBER/a | no | any [number of]
          | a
          | (half [or more] | at least half) [of] _whose
Quantity  = ([up to] Amount | all [of] [_whose] [remaining] | any/a number of | NUMBER or more | Same) [additional/more]
            _reserve
          | [a number of] _reserve Equal | a/NUMBER _reserve Equal_each
          | all [of] [_whose] _reserve and hp/stress
_reserve  = hp/stress/hope/fear/slot
Same      = that many/much | (a equal | the same | that) number/amount of
Equal     = equal to _reading
Equal_bare = _reading
Equal_own = for each hp/stress _who have marked
Equal_pcs = (per | for each) pc
Equal_each = for each hp [_who] mark/marked [by _who] [from this attack]
_reading  = ([twice | NUMBER time] the [number/amount of] (hp [_who] marked [by _who] [from this attack]
            | pcs [in the scene])
          | [the number of] _whose [[current] number of] marked/unmarked/remaining hp/stress
          | GM 's fear | the amount spent | that many | the number/amount _who marked
          | the number/amount of (fear SELF have | hp/stress _who have marked | stress marked | fear spent))
Damage    = [[a] additional] (Amount | SEVERITY | half/double/triple | SIGNED) [additional] _harm
          | [[a] additional] (Amount_dice | SIGNED) [direct] TYPE | [additional] _harm [Equal]
          | half [of] [the/that/this damage | as much [damage]]
Amount_dice = DICE
_harm     = [direct] [TYPE [SLASH TYPE]] [direct] damage | [_whose] standard damage
Types     = all | [both] TYPE (and/or/, [and/or] TYPE)*
Rolls     = [a | all | the | this | _whose] [next] ([standard] attack [roll] | action [roll] | _roll)
            [and/or Rolls] [[made] against _who]
_roll     = [reaction | TRAIT (and/or TRAIT)*] roll | TRAIT reaction [roll]
Until     = until [after] _ends | for the [rest/remainder of the] scene | Ending_for | Ending_while
          | LPAREN Ending_way RPAREN
Ending_way = _traits [roll] [NUMBER | _difficulty] to (remove/end/clear | _getting_out)
          | escape difficulty NUMBER
Ending_for = for (a | Amount | the next) round/turn/minute/hour
Ending_while = (while | as long as) SEEN+
_ends     = _end ([,] or [until/when/if] _end)* | _end (, Check)+ , or _end | _end , Ending , or Ending
_end      = [the next time] Check [Description_end] | Time [Description_end] | Ending | Ending_quoted
Time      = [at] [the] end of [the] scene | the scene end | [they be] healed
          | [a | [_whose] next | [they] take a] [short/long] rest | they rest
          | the next (roll with fear | attack against they)
          | [_whose] next ([standard/successful] attack | action [roll] | roll [with hope] | spotlight)
Ending_quoted = QUOTE
Ending    = UNREAD+ (, [or] TRAIT roll)* [, end/clear the/both/all condition [, UNREAD+]]
            [, who require UNREAD+]
_state    = COND | NAME | QUOTE

# What happens, or holds
Check     = [_who] [next/first] _event _detail* [for the first time] [in a/the/this scene]
          | Incoming | Victim | Tally | Die | Fact | Guarding | Gave
_event    = Hits | Tries | Misses | Struck | Hurt | Deals | Damaging | Marks | Wounds | Falls | Heals | Rolled | Acts
          | Defeats
          | Armors | Triggers | Is | Has | Near | Unable
          | Marks_half | Has_half
_detail   = Using | By | Against | Nearby | Typed | Being
Being     = while [they/it be] COND
Nearby    = [while/from] Within | from Within_bare
Within_bare = RANGE range
Using     = from/by/with/on/against (a | the | this | [NUMBER of] _whose) ([standard/RANGE] attack | TRAIT roll)
            [[made] by _who] | with this | from the/this damage
Typed     = from TYPE damage
By        = from/by _who
Against   = [made] against/on _who
Victim    = a/the target of Self 's [standard] attack Marks
Incoming  = (a [successful] [standard/RANGE] | RANGE) attack _detail*
            [be made | succeed | [would] hit | miss | fail | do not succeed/hit] [Self] _detail*
_attack     = [standard] attack [roll]
Hits      = land a hit/attack [on _who] |
            (make a successful | successfully make a | succeed on/with [a | _whose] | hit with a) _attack [on _who]
          | (hit | successfully attack/hit | 's [standard] attack hit/succeed) [_who]
Tries     = make a/RANGE _attack | make a RANGE attack | attack [_who] | target _who with a attack
Misses    = miss [_who | a _attack] | attack _who and miss | fail [on] a _attack
Struck    = [be] attacked/missed/targeted/struck | be [successfully] hit | be the target of a attack
Hurt      = [would] (take | be dealt) _wound | [be] damaged/wounded
Deals     = deal _wound [to _who] | damage/wound/hurt/harm/injure _who
_wound    = [any | at least] [SEVERITY [or more/SEVERITY]] [Types] damage [or more]
Damaging  = roll damage for _whose [standard] attack
Marks     = [would] mark/marked ([Bound] hp/stress/slot | _whose last stress)
Marks_half = ((drop/fall | be reduced/brought) to | reach) Bound_half hp [or fewer/PLACE]
Has_half  = [be] at Bound_half hp or fewer/PLACE
Bound_half = half [of] [_whose] [maximum/max/total]
Armors    = [do not] (use armor | use/mark a slot) [to reduce [the] damage]
Wounds    = ['s [standard] attack] (cause _who to | make _who) mark [Bound] hp
Falls     = mark _whose last hp | [be] defeated/destroyed | die | ([be] reduced | drop) to NUMBER hp
Defeats   = defeat/kill a pc/target/creature
Heals     = clear [Bound] hp
Rolled    = roll [a (failure | [critical] success)] [with hope/fear] | make a [action/TRAIT] roll | critically succeed
          | fail/failed/succeed/succeeded/pass [[on] (a [action/TRAIT] roll | the [reaction] roll)] [with hope/fear]
Acts      = act | take a action | [be] [next/first] spotlighted | (be in | take | have) the spotlight | spotlight Self
Triggers  = [the/this countdown] (trigger | [be] triggered | reach/hit NUMBER | run out)
          | [the/this countdown] end/complete
Is        = (be [already] [not] _state | [already] [not] COND/NAME) (or _state)* [_this_way]
When_both = while Check_both
Check_both = Is_both
Is_both   = COND and COND _this_way
Has       = have [marked] [Bound] [marked/unmarked] hp/stress/hope/slot [marked/remaining/left] [to lose/spend]
          | have marked all [_whose] stress
Near      = be Within
Unable    = (cannot | be unable to | be not able to) [mark/lose Quantity] | do not have any | have none
Tally     = Bound hp/slot be marked | (this | the/this attack/damage) cause (They | the target) to mark [Bound] hp
Guarding  = SELF be within RANGE range of a ally who/that would take damage
Gave      = SELF made the target _state
Die       = DICE roll Bound
Fact      = the roll/attack be (a (failure | [critical] success) | with hope/fear)
          | the/this damage be (SEVERITY [or more] | TYPE)

# What is done
_predicate = Summon_itself | Track | Split | Either | Unless | Flee | Attack | Save | Deal | Take | Nothing | Become
          | Become_low | Inflict | Apply | Strain | Hamper | Revive
          | Summon | Replace | Spotlight | Choose | Roll | Start | Tick | Cure | Escape | Ends | Move | Flavour
          | _modifier [Only | Until]
Track     = mark/spend/clear/gain/lose/take [either] Quantity (and/or Quantity)* [from/on/to _who]
            [_for_nothing | instead | in addition to [the] damage]
          | clear Target for Quantity
Unless    = (Take | Track | Become) unless (They | the target) Save | Save to avoid (Take | Become)
          | Take LPAREN Save_bare for half [damage] RPAREN
Either    = Track or (Track | Become | Take) | Take or Track
          | (Track | Take) unless they Track
Track_one = spend/mark Quantity_one
Quantity_one = fear/stress
Revive    = (rise/return/reform/re-form/revive [again] | gain/stand back up) with
            (no marked hp [or stress] | Amount hp [cleared/remaining/left])
Flee      = flee/leave the scene | flee
_for_nothing = (without [gain/take/use (_whose | the/any)] benefit | without reduce [the/any] damage)
            [LPAREN they can still use armor UNREAD+ RPAREN]
Attack    = (make/roll (a/another | _whose | NUMBER) [additional/single/free] [standard/shared/combined]
            [RANGE/ranged | Manner_first]
            attack [roll] [_edge]
             [Manner] [against/on/at/target _who] | attack [_who | ,/in/at RANGE [range] | back/again]
          | roll to hit [_who] | standard/RANGE/ranged attack [against _who])
            [Manner_last] [[, [each]] _edge [Provided]] [(for | that deal) Damage]
            [at the end of the/this move/movement] [_twice [_edge]]
Provided  = if Check
_twice    = twice | (twice | NUMBER time) LPAREN hit on NUMBER target combine they 's damage RPAREN
_edge     = with/at advantage/disadvantage | with a SIGNED bonus/penalty [to the [attack] roll]
Save      = (make | roll | attempt | succeed [on/at/with] | pass | force) a [successful] _reaction [Purpose]
Save_bare = _reaction
_reaction = _traits ((reaction [roll] | save [throw]) [_difficulty] | _difficulty reaction [roll])
          | reaction roll [_difficulty | LPAREN _traits [,] [NUMBER] RPAREN] | difficulty NUMBER _traits reaction roll
_traits   = TRAIT ((or | SLASH | , [or]) TRAIT)*
_difficulty = LPAREN [difficulty] NUMBER RPAREN | (at | against/with [a]) difficulty [of] NUMBER
          | against SELF 's difficulty
Hindered  = (Target | if Check , the reaction roll) (_edge_on_it | [automatically] fail [the/this roll] [automatically])
_edge_on_it = (have | be made with) advantage/disadvantage [on the/this [reaction] roll]
Restated  = combine the/this damage before apply UNREAD+
          | spend [a] fear as standard [to spotlight (They | Self | they 's)] | [then] reset the countdown
          | SELF must use/take the new roll/result
          | [if SEEN+ ,] combine (the | they 's) damage [if SEEN+]
          | the/this/all damage be combined
Deal      = deal/do Damage [each [, combine the/this damage] | and Quantity]
            [[back] to (_who | They_each) | back | against _who] [_instead | Otherwise]
            [on Rolls] [Only | Until]
          | deal Damage_dice (to _who | _instead) | WORD/DOING _who for Damage
Damage_dice = Amount_dice
Deal_bare = Damage [to/against _who]
Otherwise = [,] or (Damage | Damage_dice) Provided | LPAREN [or] (Damage | Damage_dice) Provided RPAREN
Hamper    = impose disadvantage [on the/that (attack [roll] | roll)] | give the/that (attack [roll] | roll) disadvantage
Strain    = deal Quantity [to _who] | drain/steal Quantity from _who
Strain_bare = Quantity
Take      = take (Damage [and Quantity | Otherwise] | (the/that damage/hit | it) (instead | in they 's place))
          | take (only Damage_half | Damage_half instead)
Split     = take Damage [on [a] (failure/fail | failed roll/save)] ([,] and/or | ,) _for_half
          | take Damage LPAREN [or] _for_half RPAREN
          | mark/lose Quantity on [a] failure/fail [,] or/and Quantity on [a] success
_for_half = Damage_half [as much [damage] | that] on [a] (success/save/pass | successful NUMBER/roll/save)
Damage_half = half [damage]
Nothing   = take no damage | avoid (the/all damage | the/all effect) | nothing happen | be unaffected
          | resist the/this effect
          | be not affected/moved/knocked/pushed [back/prone]
          | (be not | do not become) _state
_instead  = instead [of _whose (standard | [standard] damage)]
Become    = [[be] made | be | become | fall/transform | count as] [also] [temporarily] _state
            ((, [and] | and) [temporarily] _state)* [temporarily] [Bonds | Gloss] [Until]
          | have/gain/take the _state condition [temporarily] [Until] | start NAME [Until]
Gloss     = LPAREN (Edge_bare | Bonus_bare | CannotAct | COND) RPAREN
Become_low = be/become (temporarily DOING [Until] | DOING Until)
Inflict   = [temporarily] restrain/NAME _who [Bonds] [Until]
Apply     = deal/apply (the _state condition | COND) [on/to _who] [Until] | give _who the _state condition [Until]
          | name/declare/designate/brand/mark/choose _who (as [the | _whose] | the | _whose) NAME [Until]
Summon    = summon/create/raise/conjure/call/grow/animate [forth/in/up] (_summoned | a number of Named Equal)
            [LPAREN srd RPAREN] [(, Summon_more)* [,] and Summon_more]
            [Source | to/into/onto the scene | in _whose place] [[anywhere] Within | (next to | PLACE [to]) (Self | it)]
            [[,] who/that _appear] [[,] Purpose_help]
          | add Amount Named to the scene
Summon_more = [up to] Amount Named [LPAREN srd RPAREN]
_appear   = appear [[at a point | anywhere] Within] [and Enters] | Enters
_summoned = [up to] [Amount | the] [additional/more] (Named [minion/ally/allies] | Unnamed)
            [TIMES (Amount | Equal_bare) | Equal_pcs]
          | Same Named
Source    = from (_things | the ground)
Enters    = [immediately] take the spotlight [immediately] | be [immediately] spotlighted [immediately]
          | act immediately | immediately act
Arrival   = (They | Self | the/those [summoned] (Named | ally/allies/creatures)) _appear
Summon_itself = Amount Named appear/emerge [Source] [[at a point] Within] [and Enters]
Replace   = (replace _who with | split [_who] into | turn/transform into) [the | Amount] Named [TIMES Amount]
            [LPAREN (srd | with no marked hp or stress) RPAREN | [, each] with no marked hp or stress]
Named     = QUOTE | [SEVERITY] NAME+ [of NAME+]
Named_plain = WORD
Unnamed   = tier NUMBER [or NUMBER/fewer/PLACE] ([WORD | NAME [or NAME]] ally/allies/minion | NAME)
          | a creature of SELF 's choice | [WORD/DOING] ally/allies/minion
          | Named (, Named)* [,] or (Named | similar PICKING+)
Spotlight = spotlight/activate (_who [and _who] | [a number of [other]] allies Equal | Amount [of they]) [again]
            [for half damage] [(without | instead of) spend [a] fear]
          | spotlight/activate (all | [up to] Amount | the) [other] Named [minion] [Within]
          | let/have Target (act | take the spotlight) [immediately]
          | spotlight all minion Within | spotlight (all | another | [up to] Amount) [other] Named_plain [Within]
          | (take the spotlight | be [immediately] spotlighted again) [again | a second time [this/that [gm] turn]]
Spotlight_allies = Target Enters
Weakened  = while spotlighted [_this_way] , (they 's attack | they | attack they make) deal half damage
          | (they each | those allies | attack they make during this spotlight) deal half damage
Choose    = choose/target (_who | Point [Within])
Roll      = roll [a] DICE
Start     = activate/start (the countdown | [a [NAME+]] Countdown) | activate
Countdown = [increasing/decreasing] [progress/consequence/manual] countdown LPAREN [loop/increasing/decreasing] Amount
            RPAREN
Tick      = ([the/this countdown] tick [down] | tick down the/this countdown | tick/reduce the/this countdown [down]
            | tick it down) [by NUMBER]
Cure      = (_frees | release/free Target) when/if/after _ends | last/persist/remain until _ends
_frees    = clear/end/lose (_state | the/this condition/effect) | be freed/released/cleared [automatically] | end
Release   = when/if _ends , (_who be freed/released [and _cleared] | _cleared)
_cleared  = the/this condition/effect (end | be cleared)
Escape    = [attempt to] (_getting_out | be freed) [, end/clear the/both condition , | and end/clear the condition]
            UNREAD+
          | be cleared/ended/removed/broken with/by UNREAD+
          | (succeed on | make | attempt) a [successful] _traits [action/reaction] roll [_difficulty] to _getting_out
_getting_out = (break free | escape | free themselves | end/clear/remove (the/this condition/effect | it/this | _state))
            [from/of (THING | Self)]
Escape_first = _getting_out require UNREAD+ | to _getting_out , (They | Target) must/can (succeed/make UNREAD+)
Ends      = this end | clear/end the condition | [clear/end/remove] all/any condition [from/on/affect _who]
          | be knocked/thrown from/off _whose WORD [and lose this benefit]
          | be no longer _state
Move      = (move/fly/leap/teleport/charge/swim/burrow/dash/rush/reappear/slide/retreat/step/climb/run
            | move/knock/push/pull/throw/drag/teleport/slide _who) _where+
          | [be] knocked/pushed/pulled/thrown/moved/dragged/teleported _where+ | fall down/prone/over
          | fly/swim/burrow/climb | cannot move [_where+]
_where    = back | out to RANGE [range] | away [from _who] | forward | over | down | prone | off _whose feet
          | anywhere | closer | toward/with (_who | Point)
          | to/into/out ([a] RANGE [range] [of/with/from (_who | Point | where they were)] | a/any/that/another point)
          | Nearby
          | to Within | a RANGE range | [by] NUMBER range [band/step/increment] | aside | in RANGE range of _who
          | out of the area | instead of RANGE range | before (take a action | make a action roll)
          | in a [straight] line | Path
          | of/from _whose [current] point | next to _who | from NUMBER WORD to another
          | for movement | as part of (a | _whose) action

# What is changed
_modifier = Resist | Resist_share | Bars | Edge | Bonus | Reduce | Halved | Reroll | WithFear | Duality | Destroy
          | Combine | CannotAct | Pierce | CannotClear | Retyped | Critical | Doubled | Relentless | Lowered
          | Unshaken | CannotHelp | Foiled
Resist    = (be/become resistant/immune/COND to | have/gain resistance/immunity to/against | resist) [Types] damage
          | be resistant to Types | have/gain Types [damage] resistance/immunity
Resist_share = [take] half/double/no damage from [all] TYPE [attack/damage/source]
          | TYPE attack deal/do half/double/no damage to Self
Resist_bare = resistant/immune/resistance/immunity/COND to Types damage | resistant/resistance to Types
Bars      = cannot be/become [made] _state ((or | , [or]) [be] [made] _state)*
            [[,] or [be] moved/pushed/pulled/knocked [back/down/over/prone]] [by any means]
          | [be] immune to ([the] COND (and/or COND)* | the _states condition | be _states) [condition]
_states   = _state ((and/or | , [and/or]) _state)*
Edge      = (have/gain/take | roll with | be made/rolled with/at | be at) _advantage
          | make/roll Rolls with/at advantage/disadvantage
Edge_bare = _advantage
_advantage = advantage/disadvantage [on/to Rolls | against _who]
Bonus     = gain/have/take _bonus | roll with a (SIGNED bonus/penalty | bonus Equal) [on Rolls]
          | increase/raise Stat by (NUMBER | SIGNED | DICE) [against/for that/the/this attack]
          | add [a] [additional] (NUMBER | DICE | SIGNED) [bonus/damage] to (Stat | Rolls)
Bonus_bare = _bonus
_bonus    = [a] (SIGNED [bonus/penalty] | DICE bonus) to/on _stats [against that/the/this attack]
          | [a] SIGNED [bonus] to/on _stats Equal_own
          | a bonus to _stats Equal | [a] SIGNED Stat [bonus] [against that/the/this attack]
_stats    = Rolls | Stat [and (Stat | Rolls)] | Rolls and Stat
Lowered   = 's Stat (be reduced/increased | increase/reduce/fall/drop) by NUMBER/SIGNED | 's Stat be NUMBER more/fewer
          | have Stat reduced/increased by NUMBER
Stat      = [the | all | _whose] (difficulty | evasion | damage [roll | dealt] | [damage] threshold)
          | the difficulty of Self | [_whose] TRAIT [trait]
Reduce    = reduce (it | _incoming) by (Amount | half) | halve (it | _incoming)
          | reduce (the severity [of the damage] | the damage | it) by Amount threshold/step/level
          | mark Amount fewer hp | take Amount fewer ([TYPE] damage | damage from [all] TYPE [attack/source])
          | reduce the [number of] hp [_who] mark/marked by Amount
          | negate/ignore (it | _incoming) | reduce _incoming to NUMBER
_incoming = [the/that/all/any] [incoming] [TYPE] damage [taken [by Self] | _who take | dealt to _who]
Reduce_passive = ([all/any] [incoming] [TYPE] damage ((dealt to | taken by | against) Self | Self take) | the damage) be
            (reduced by Amount [threshold] | halved | negated)
Halved    = halve _whose evasion | 's evasion be halved [against the/this attack]
WithFear    = (make | turn/transform/change) (it | the/that roll/result) [into/to] a roll/success with fear [instead]
Reroll    = reroll [the/that attack/roll | it | (the | _whose) hope/fear die] [with advantage/disadvantage]
            [and use/take the new roll/result]
Duality   = 's hope/fear die (be [reduced to] | become) a DICE | replace _whose hope/fear die with a DICE
          | use a DICE as/for _whose hope/fear die
Destroy   = destroy a slot LPAREN or with none left , the target mark a additional hp RPAREN
Combine   = combine this/the damage | of SELF 's kind attack as NUMBER and combine they 's damage
Pierce    = (ignore/bypass | cannot be reduced by/with) armor/slot | make (it | the/that damage) direct [damage]
          | be/become direct [damage]
          | armor/slot cannot be used (against this [attack/damage/effect] | to reduce the/this damage)
Foiled    = (make (it | the/that attack/roll) | cause (it | the/that attack/roll) to) miss/fail [instead]
Unshaken  = cannot be forced to mark stress
CannotHelp = cannot help a ally or (be | take part) in [a] tag team [roll]
CannotAct      = cannot ([move or] (act | take action) | be spotlighted)
CannotClear = cannot clear [any] hp/stress [or hp/stress]
Retyped   = (be [considered] | count as) [both] TYPE [and/SLASH TYPE] [damage]
Critical  = (critically succeed | roll/have/score a critical [success/hit]) on [a] [attack/action] [roll of] NUMBER
            (or NUMBER/more | SIGNED)
          | (critically succeed | count as a critical success | 's attack be critical) if/when
            (the result on the DICE be | the DICE show) [a] NUMBER or ([a] NUMBER | more)
Doubled   = double/triple (the/that/this | _whose) damage [dealt]
Relentless  = (be spotlighted | act) [up to] (twice | NUMBER time) per gm turn
"""

# What a phrase weighs, and then each of its own words. A sentence takes its lightest parse.
WEIGHTS = {
    "Link": (2, -1),
    "Target_all": (1, 0),
    "Doing_sort": (16, 11),
    "Doing_named": (16, 11),
    "Link_to": (1, 0),
    "They_each": (-1, 0),
    "Guarding": (-1, 0),
    "ItsKind": (5, 0),
    "Link_who": (1, 0),
    "Toll": (-1, 0),
    "LimitSentence": (-1, 0),
    "Arrival": (-1, 0),
    "Restated": (-1, 0),
    "Spotlight_allies": (-1, 0),
    "Weakened": (-1, 0),
    "Check": (1, 0),
    "Check_said": (4, 0),
    "Check_zero": (1, 0),
    "Clause_damage": (2, 0),
    "Doing_with": (1, 0),
    "Strain_bare": (1, 0),
    "Eyes_time": (1, 0),
    "Provided": (-1, 0),
    "Named_plain": (11, 0),
    "Using": (2, 0),
    "Nearby": (3, 0),
    "Attacks": (4, 0),
    "Edge": (1, 0),
    "On": (1, 0),
    "Then": (3, 0),
    "When_on": (2, 0),
    "Become_low": (9, 0),
    "Only": (16, 11),
    "Description": (15, 10),
    "Description_end": (2, 9),
    "Manner": (7, 10),
    "Manner_last": (8, 10),
    "Manner_first": (8, 10),
    "Purpose": (7, 10),
    "Purpose_help": (7, 10),
    "Bonds": (7, 10),
    "Source": (7, 10),
    "Escape": (0, 5),
    "Eyes": (12, 10),
    "Ending": (12, 10),
    "Ending_while": (30, 10),
    "Doing": (15, 11),
    "Flavour": (17, 10),
    "WhenNoComma": (41, 0),
    "By": (1, 0),
    "Armors": (1, 0),
    "Path": (7, 10),
    "Trailing": (1, 0),
    "Trailing_price": (-12, 0),
    "Eyes_short": (12, 10),
    "Aside": (20, 201),
    "Left": (23, 200),
    "Left_rest": (29, 200),
}
