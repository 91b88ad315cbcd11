import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import get_args

import httpx
import pytest

from woundmark.campaign import Campaign, commands
from woundmark.web.server import ROUTES


def test_a_retry_applies_once(table):
    sent = {"json": {"command": "mark", "name": "Brak", "boxes": 2}, "headers": {"Idempotency-Key": "tap-1"}}
    first, second = (table.bot.post("/api/commands", **sent).json() for _ in range(2))
    assert first == second
    assert table.creature("Brak")["hp"] == {"max": 7, "marked": 2, "left": 5}


def test_a_stale_undo_or_answer_is_refused_with_the_reason(table):
    seen = table.do("hit", name="Brak", amount=9)["entry"]
    table.do("mark", name="Mira", boxes=1)
    undo = table.bot.post(f"/api/commands?seen={seen}", json={"command": "undo"})
    assert (undo.status_code, undo.json()["kind"]) == (409, "Stale")
    table.do("mark", name="Brak", boxes=1)
    answer = table.bot.post(f"/api/commands?seen={seen}", json={"command": "choose", "name": "Brak", "slots": 1})
    assert "Brak changed in entry 6" in answer.json()["error"]
    assert table.creature("Brak")["waiting"] == 1


def test_the_schema_has_every_command(table):
    schema = table.bot.get("/api/schema").json()
    assert set(schema["discriminator"]["mapping"]) == {c.__struct_config__.tag for c in get_args(commands.AnyCommand)}


def test_bad_requests_get_a_reason(table):
    for body, word in [
        (b"{", "Cannot read"),
        (b"\xff", "Cannot read"),
        (b'{"command": "hit", "name": "Brak", "amount": 3, "slot": 1}', "slot"),
        (b'{"command": "hit", "name": "Brack", "amount": 3}', "Brak"),
        (b'{"command": "mark", "name": "Brak", "boxes": 99999999999999999999999}', "9,999"),
        (b'{"command": "undo", "entry": 99999999999999999999999}', "no entry"),
    ]:
        response = table.bot.post("/api/commands", content=body)
        assert response.status_code == 400 and word in response.json()["error"], body


def test_a_flag_that_is_false_is_off_and_any_other_word_is_refused(table):
    def matchups(query):
        return table.bot.get(f"/api/odds/matchups?{query}")

    assert matchups("reverse=false").json() == matchups("").json() != matchups("reverse=1").json()
    assert "true or false" in matchups("reverse=maybe").json()["error"]
    assert not table.bot.get("/api/odds/forecast?fights=5&story=false").json().get("story")
    assert "any or loss" in table.bot.get("/api/odds/forecast?fights=5&story=lost").json()["error"]
    text = "Name,HP,Difficulty\nNewt,3,10\nEft,many,10\n"
    assert table.bot.post("/api/import", data={"text": text, "skip_bad": "false"}).status_code == 400
    assert len(table.bot.post("/api/import", data={"text": text, "skip_bad": "true"}).json()["skipped"]) == 1


def test_odds_match_the_command_line(table, cli):
    answer = table.bot.get("/api/odds/attack", params={"attacker": "Ogre", "target": "Brak"}).json()
    assert answer["attacks_to_drop"] == cli.json("odds Ogre Brak")["attacks_to_drop"]


def test_a_backup_opens_whole(table):
    Path("copy.woundmark").write_bytes(table.bot.get("/backup").content)
    with Campaign.open("copy.woundmark") as copy:
        assert [creature.name for creature in copy.scene()] == ["Brak", "Mira", "Ogre"]
        assert len(copy.log()) == 3


def test_a_killed_server_loses_nothing_that_it_or_the_command_line_acknowledged(table, cli):
    table.do("add", sheet={"name": "Wall", "adversary": True, "hp": 9999})
    acknowledged = []

    def hammer():
        with suppress(httpx.TransportError):
            for _ in range(5000):
                acknowledged.append(table.do("mark", name="Wall", boxes=1)["entry"])

    thread = threading.Thread(target=hammer)
    thread.start()
    typed = [cli.json("mark Wall 1")["entry"] for _ in range(10)]
    while len(acknowledged) < 10 and thread.is_alive():
        thread.join(0.01)
    table.stop(kill=True)
    thread.join()
    logged = {entry["entry"] for entry in cli.json("log -n 9999")["entries"]}
    assert logged >= {*acknowledged, *typed}
    assert cli.json("show Wall")["hp"]["marked"] == len(logged) - 4


def test_a_port_in_use_is_explained(table, cli):
    assert "--port" in cli.refused(f"serve --no-browser --port {table.port}")


@pytest.mark.parametrize("game", ["daggerheart", "aspect"])
def test_the_demo_leaves_nothing_behind(serve, game, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    server = serve("--demo", "--rules", game)
    assert server.bot.get("/api/state").json()["game"] == game
    assert 0.2 < server.bot.get("/api/odds/forecast?fights=100&seed=1").json()["win"] <= 1
    server.stop()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a process that is already running")
@pytest.mark.usefixtures("no_bytecode")
def test_a_full_disk_is_explained_and_the_server_carries_on(table):
    import resource

    _, most = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (1000, most))
    refused = table.bot.post("/api/commands", json={"command": "mark", "name": "Brak", "boxes": 1})
    assert refused.status_code == 503 and "disk" in refused.json()["error"]
    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert table.do("mark", name="Brak", boxes=2)["entry"] == 4
    assert table.creature("Brak")["hp"]["marked"] == 2


def test_a_key_belongs_to_one_command(table):
    for name, status in (("Brak", 200), ("Mira", 409)):
        sent = {"command": "mark", "name": name, "boxes": 1}
        assert table.bot.post("/api/commands", json=sent, headers={"Idempotency-Key": "one"}).status_code == status


def test_odd_forms_are_refused(table):
    for body in (
        "also=a&target=x&verdict.x=command",
        "targets=3&also_half=1",
        "values=1&values.a=2",
        "pick=a",
        "total=é",
    ):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        assert table.bot.post("/do", content=f"command=hit&{body}", headers=headers).status_code == 400


def test_a_level_is_not_gained_twice_from_one_view(table):
    table.do("level-up", name="Brak", to=2)
    assert table.bot.post("/api/commands", json={"command": "level-up", "name": "Brak", "to": 2}).status_code == 409


def test_a_forms_refusal_is_in_plain_words(table):
    for form, said in [
        ({"command": "mark", "name": "Brak", "boxes": ""}, "The number is missing or cannot be read."),
        ({"command": "set-rules", "massive": "very"}, "Massive is missing or cannot be read."),
        ({"command": "mark", "name": "Brak", "boxes": "-1"}, "The number of boxes must be from 1 to 9,999, not -1."),
    ]:
        assert table.bot.post("/do", data=form).json()["error"] == said


def test_the_whole_party_is_offered_from_a_long_library(table):
    table.bot.post("/api/import", data={"text": "Name,HP,Difficulty\n" + "".join(f"Ant {n},1,9\n" for n in range(61))})
    table.do("add", sheet={"name": "Zed", "class": "bard"}, library=True)
    found = table.bot.get("/library").text
    assert "And 2 more" in found and "Spawn the whole party" in found


def test_bots_ask_what_a_move_needs_and_players_only_of_their_own(table):
    attack = {"command": "attack", "attacker": "Brak", "target": "Ogre"}
    to_hit = table.bot.post("/api/needs", json=attack).json()["rolls"][0]
    assert (to_hit["title"], to_hit["sides"], to_hit["against"][0]["difficulty"]) == ("Roll to hit", [12, 12], 613)
    player = table.browser("player", seat="Brak")
    assert "613" not in player.post("/api/needs", json=attack).raise_for_status().text
    assert player.get("/api/moves?name=Brak").json()["moves"][0]["missing"] == ["targets"]
    assert player.get("/api/moves?name=Ogre").status_code == 403
    assert table.bot.post("/api/needs", json={"command": "undo"}).status_code == 400
    assert "rolled 3, 4" in table.do(**attack, dice={to_hit["key"]: [3, 4]})["text"]


def test_preparing_matches_the_command_line(table, cli):
    table.do("edit", name="Brak", sheet={"traits": "strength +2", "features": ["Heave: costs 1 stress, damage +1d6"]})
    table.do("add", sheet={"name": "Brute", "role": "bruiser", "tier": 1}, library=True)
    table.do("scale", name="Brute", tier=3, new_name="Hulk")
    table.do("add", sheet={"name": "Runt", "hp": 2}, copy_of="Hulk")
    for path, line in {
        "odds/attack?attacker=Brak&target=Runt&boost=heave": "odds Brak Runt --boost heave",
        "odds/weapons?name=Brak&defender=Brute": "matchups --weapon-for Brak -d Brute",
        "library?name=bruiser&tier=3&source=none": "library bruiser --tier 3 --source none",
    }.items():
        assert table.bot.get(f"/api/{path}").json() == cli.json(line)


def test_the_gms_token_plays_as_a_character_with_a_players_rights_and_sight(table):
    brak = {"player": table.creature("Brak")["id"]}

    def send(command, path="commands", **fields):
        return table.bot.post(f"/api/{path}", params=brak, json={"command": command, **fields})

    assert [send("mark", name=name, boxes=1).status_code for name in ("Brak", "Mira")] == [200, 403]
    assert send("undo").status_code == 200 and table.creature("Brak")["hp"]["marked"] == 0
    attack = {"attacker": "Brak", "target": "Ogre"}
    seen = [send("attack", "needs", **attack), send("attack", **attack)]
    seen += [table.bot.get("/api/moves", params=brak | {"name": "Brak"})]
    seen += [table.bot.get(f"/api/{path}", params=brak) for path in ("state", "log")]
    assert all("Ogre" in each.raise_for_status().text and "613" not in each.text for each in seen)
    assert [move["move"] for move in seen[3].json()["death_moves"]] == ["blaze", "avoid", "risk", "spared"]
    for slip in ("", "0", "Brak", table.creature("Ogre")["id"]):  # none of these falls back on the GM's rights
        assert table.bot.post(f"/api/commands?player={slip}", json={"command": "end-scene"}).status_code in (400, 403)


def test_the_players_token_is_told_what_it_can_do(table):
    bot = table.client(Authorization=f"Bearer {table.tokens['player']}")
    assert "player=ID" in bot.get("/api/moves?name=Brak").json()["error"]
    assert bot.get("/api/library").json()["kind"] == "Forbidden"


def test_every_route_of_the_api_refuses_an_unknown_parameter(table):
    for route in ROUTES:
        if route.path.startswith("/api/"):
            for question in ("attack", "matchups", "armor", "weapons", "tune") if "{" in route.path else [""]:
                method = "POST" if "POST" in route.methods else "GET"
                refused = table.bot.request(method, route.path.format(question=question), params={"bogus": 1})
                assert refused.status_code == 400 and 'no parameter "bogus"' in refused.json()["error"], route.path


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.usefixtures("no_bytecode")
def test_an_upload_to_a_full_disk_is_refused(table):
    import resource

    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (1_000_000, resource.RLIM_INFINITY))
    response = table.bot.post("/restore", files={"backup": ("big.woundmark", bytes(2_000_000))})
    assert (response.status_code, response.json()["kind"]) == (503, "StorageError")
