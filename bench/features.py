"""Each feature through the library, the command and HTTP, at the usual size (4 against 6) and at ten times that."""

import json
import random
from pathlib import Path

from bench.inputs import long_campaign, scene, stat_blocks
from bench.timing import Row, command, medians, shown
from tests.web.serving import Server
from woundmark import Pick, odds, statblocks
from woundmark.campaign import Campaign, commands


def features(campaign, bot, size):
    """For each feature, one call through each interface. A change is timed together with the undo that follows it."""
    rules, blocks = campaign.rules, Path("blocks.json")
    blocks.write_text(json.dumps(stat_blocks(129 * size, random.Random(size))))
    creatures = campaign.scene()
    party, foes = [c for c in creatures if not c.adversary], [c for c in creatures if c.adversary]

    def get(path):
        return lambda: bot.get(path).raise_for_status()

    def post(**sent):
        bot.post("/api/commands", json=sent).raise_for_status()

    def change(typed, words, **sent):
        return (
            lambda: (campaign.execute(typed), campaign.execute(commands.Undo())),
            lambda: (command(*words), command("undo")),
            lambda: (post(**sent), post(command="undo")),
        )

    def read(ours, words, path):
        return ours, lambda: command(*words), get(path)

    def load():
        (reading := statblocks.Reading(rules)).add_path(blocks)
        campaign.execute(commands.Import(tuple(reading.creatures)))

    def upload():
        bot.post("/api/import", files={"files": ("blocks.json", blocks.read_bytes())}).raise_for_status()

    def drop():
        return odds.attacks_to_drop(rules.attack_of(foes[0]), party[0], rules).mean

    moves = [{"name": hero.name, "move": "hp"} for hero in party]
    rest = commands.Rest("short", tuple(Pick(**move) for move in moves))
    return {
        "hit, undo": change(commands.Hit("foe 1", 9), ["hit", "foe 1", 9], command="hit", name="foe 1", amount=9),
        "attack, undo": change(
            commands.Attack("foe 1", "hero 1"),
            ["attack", "foe 1", "hero 1"],
            command="attack",
            attacker="foe 1",
            target="hero 1",
        ),
        "use, undo": change(
            commands.Use("foe 1", "sweep", ("hero 1", "hero 2")),
            ["use", "foe 1", "sweep", "hero 1", "hero 2"],
            command="use",
            name="foe 1",
            ability="sweep",
            targets=["hero 1", "hero 2"],
        ),
        "rest, undo": change(
            rest,
            ["rest", "short", *(f"--move={m['name']}:hp" for m in moves)],
            command="rest",
            kind="short",
            moves=moves,
        ),
        "status": read(campaign.scene, ["status"], "/api/state"),
        "log": read(lambda: [str(entry) for entry in campaign.log()], ["log"], "/api/log"),
        "odds": read(drop, ["odds", "foe 1", "hero 1"], "/api/odds/attack?attacker=foe+1&target=hero+1"),
        "matchups": read(lambda: odds.matchups(foes, party, rules), ["matchups"], "/api/odds/matchups"),
        "armor": read(
            lambda: odds.rank_armor(party[0], foes, rules),
            ["matchups", "--armor-for", "hero 1"],
            "/api/odds/armor?name=hero+1",
        ),
        "tune": read(
            lambda: odds.tune(foes[0], party, rules, lasts=10),
            ["tune", "foe 1", "--lasts", 10],
            "/api/odds/tune?name=foe+1&lasts=10",
        ),
        "forecast": read(
            lambda: odds.forecast(creatures, rules, fights=200),
            ["forecast", "--fights", 200],
            "/api/odds/forecast?fights=200",
        ),
        "import": (load, lambda: command("import", blocks), upload),
        "library": read(lambda: campaign.library("beast 12"), ["library", "beast 12"], "/api/library?name=beast+12"),
        "spawn, undo": change(
            commands.Spawn("beast 7", 3), ["spawn", "beast 7", "-n", 3], command="spawn", name="beast 7", count=3
        ),
        "export": read(lambda: statblocks.to_json(campaign.library(), rules), ["export"], "/export/json"),
    }


def rows():
    for size in (1, 10):
        long_campaign("campaign.woundmark", 0, scene(4 * size, 6 * size))
        server = Server()
        try:
            with Campaign.open("campaign.woundmark") as campaign:
                for name, runs in features(campaign, server.bot, size).items():
                    library, cli, http = medians(*runs, rounds=1 if name == "forecast" else 3)
                    detail = f"command {shown(cli)}; HTTP {shown(http)}"
                    yield Row(name, f"{size}x, library", library * 1e3, "ms", None, detail)
        finally:
            server.stop()
