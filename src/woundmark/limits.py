"""How much woundmark accepts. Each limit is well above real use; past it, input is refused at once."""

NUMBER = 9_999
INTEGER = 2**63 - 1  # an id, a seed, or any number before its own limit is known; the most that SQLite holds
DICE = 1_000
SIDES = 1_000
NAME = 80
LINE = 300
ABILITY_LINE = 2_000
COMMAND_LINE = 50_000  # in `play`
PROSE = 10_000

SCENE = 200
IDS_PER_ENTRY = 1_000
LIBRARY = 20_000
WAITING_HITS = 50
ADVANTAGE = 20
DAMAGE_TIMES = 100
COUNTDOWNS = 100
EXPERIENCES = 12  # on one roll
CHAIN = 1_000  # the reactions that one action can set off

# For each creature.
ABILITIES = 150
CONDITIONS = 50
PENALTIES = 50
CHOICES = 12
STEP_DOWNS = 10
REDUCTION_FACES = 100

# For one question of odds.
ODDS_DICE = 100
ODDS_FACES = 2_000  # count × sides, over all the dice
ODDS_BOXES = 120  # a defender's HP, and the slots, Stress, Hope and uses that it could spend
ODDS_ROLLED_REACTIONS = 6  # a defender's reactions that a die decides; each doubles the ways that a hit can end
ODDS_CHANGED_WORK = 5_000_000  # the steps to add up dice that are rerolled or explode
ODDS_MIXES = 50_000  # the ways that damage of several types can fall
ODDS_DECISIONS = 1_000_000  # the choices weighed, over the states and amounts of damage that an attack really reaches
ODDS_MOVES = 200_000  # between those states
ODDS_LONG_MOVES = 40_000  # the same, for a chance as a fraction past the attacks that are always answered
ODDS_BITS = 64  # with more than 2 to this power ways for the dice to fall, fractions follow fewer moves
ODDS_ATTACKS = 1_000  # the n of "down within n attacks"
ODDS_SURE_ATTACKS = 60  # that n, for any question inside the other limits; twice this as floats
GRID_CELLS = 250_000
GRID_MOVES = 2_000_000  # over all the defenders that differ
GRID_WORK = 2_000_000_000  # each defender's moves, times the attacks
GRID_NUMBERS = 10_000_000  # held at once
STOCK_PARTY = 8
DAY = 20  # the fights and rests after the first fight
WHAT_IFS = 10
WHAT_IF_COMMANDS = 20  # in each
FIGHTS = 100_000_000
SUGGESTIONS = 10
RATING_FIGHTS = 100_000  # for each figure
FORECAST_ROUNDS = 200
FORECAST_STILL_ROUNDS = 40  # in which nobody's HP change
FORECAST_SECONDS = 30  # then it answers with the fights that it has
STORY_SECONDS = 30  # or the forecast's own, if it was given more

# For one import.
FILE_BYTES = 20_000_000  # each file, and a workbook once unzipped
IMPORT_BYTES = 60_000_000
IMPORT_FILES = 50_000
IMPORT_CREATURES = 6_000
IMPORT_FEATURES = 30_000
IMPORT_PROSE = 6_000_000  # characters, in all the features
IMPORT_CHECKED_WHOLE = 300  # with more creatures, an import is refused at the first problems that it finds
TEXT_CHARACTERS = 8_000_000  # in a file of Markdown, YAML or printed text
TEXT_LINES = 100_000
TEXT_LABELS = 300_000
MARKDOWN_BLOCKS = 50_000  # paragraphs, headings, quotations, list items and cells
ROWS = 100_000
COLUMNS = 500
CELLS = 600_000
WORKBOOK_CELLS = 150_000  # those that hold something
NESTING = 32
JSON_VALUES = 1_500_000
YAML_VALUES = 300_000  # with every alias written out
OPTIONS = 1_000  # in one list on a character's sheet
LOOSE_VALUES = 100_000  # in JSON or YAML, outside any stat block

HOUSE_RULES_BYTES = 100_000
HOUSE_RULES_TYPES = 100
