import json
import re
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import ifaddr
import pytest

from woundmark.web.keys import Keys
from woundmark.web.network import lan_names
from woundmark.web.routes.stream import STREAMS_A_BROWSER
from woundmark.web.server import ROUTES

OPEN_TO = {
    "stranger": {"/join", "/static/{name}"},
    "player": {"/", "/do", "/preview", "/alive", "/seat", "/stream", "/earlier", "/panel/{name}", "/dialog/{name}"}
    | {"/join", "/static/{name}", "/api/commands", "/api/schema", "/api/state", "/api/log"}
    | {"/api/needs", "/api/moves", "/roll"},
    "gm": {route.path for route in ROUTES} - {"/seat"},
}
FILLED = {
    "/static/{name}": "/static/table.js",
    "/dialog/{name}": "/dialog/block?name=Brak",
    "/panel/{name}": "/panel/check",
    "/api/moves": "/api/moves?name=Brak",
    "/export/{form}": "/export/csv",
    "/api/odds/forecast": "/api/odds/forecast?fights=0",
}


def address(route, server):
    path = FILLED.get(route.path, route.path).replace("{question}", "matchups")
    return f"/join?token={server.tokens['player']}" if path == "/join" else path


def first_message(client):
    with client.stream("GET", "/stream") as response:
        return next(line for line in response.iter_lines() if line.startswith("data:"))


def test_every_route_with_every_role(table):
    seated = table.browser("player", "Brak")
    for role, opened in OPEN_TO.items():
        for route in ROUTES:
            client = {"stranger": table.browser, "player": lambda: seated, "gm": lambda: table.browser("gm")}[role]()
            method = "POST" if "POST" in route.methods else "GET"
            with client.stream(method, address(route, table)) as response:
                assert response.status_code < 500
                assert (response.status_code not in (401, 403)) == (route.path in opened), (role, route.path)
                assert "default-src 'none'" in response.headers["content-security-policy"]


def test_a_write_needs_post_and_the_pages_own_origin(table):
    gm, mark = table.browser("gm"), {"command": "mark", "name": "Brak", "boxes": 1}
    for origin in ("http://elsewhere.test", "null", f"http://127.0.0.1:{table.port + 1}"):
        assert gm.post("/do", data=mark, headers={"Origin": origin}).status_code == 403
        assert table.bot.post("/api/commands", json=mark, headers={"Origin": origin}).status_code == 403
    assert gm.get("/do", params=mark).status_code == 405
    del gm.headers["Origin"]
    assert gm.post("/do", data=mark).status_code == 403
    assert table.creature("Brak")["hp"]["marked"] == 0


@pytest.mark.parametrize("options", [(), ("--lan",)])
def test_other_hosts_are_refused(serve, options):
    server = serve(*options)
    assert server.bot.get("/api/state", headers={"Host": "elsewhere.test"}).status_code == 400
    assert server.bot.get("/api/state", headers={"Host": f"localhost:{server.port}"}).status_code == 200


def test_it_listens_on_loopback_unless_told_otherwise():
    from woundmark.web.server import _listener

    with _listener(False, 0) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")


def test_tokens_stay_out_of_the_campaign_the_cookie_and_the_log(table):
    cookie = table.client().get("/join", params={"token": table.tokens["gm"]}).headers["set-cookie"]
    assert "httponly" in cookie.lower() and "samesite=lax" in cookie.lower()
    assert table.client().get("/join", params={"token": "é" + table.tokens["gm"]}).status_code == 401
    [keys] = Path(".state/woundmark").glob("table-*")
    assert stat.S_IMODE(keys.stat().st_mode) == 0o600
    printed, stored = table.stop(), Path("campaign.woundmark").read_bytes()
    assert table.tokens["gm"] != table.tokens["player"]
    for token in table.tokens.values():
        assert len(token) * 6 >= 128
        assert token not in printed + cookie and token.encode() not in stored


def test_a_new_link_shuts_out_the_old(table):
    gm, other_gm, player = table.browser("gm"), table.browser("gm"), table.browser("player", "Brak")
    gm.post("/links", data={"role": "player"})
    assert player.get("/").status_code == 401
    assert table.client().get("/join", params={"token": table.tokens["player"]}).status_code == 401
    gm.post("/links", data={"role": "gm"})
    assert [each.get("/api/library").status_code for each in (gm, other_gm, table.bot)] == [200, 401, 401]


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_replaced_link_stays_dead_with_two_servers(table, serve, role):
    other, old = serve(), {"token": table.tokens[role]}
    player = other.browser("player")
    table.browser("gm").post("/links", data={"role": role}).raise_for_status()
    assert other.client().get("/join", params=old).status_code == 401
    player.post("/seat", data={"id": 1})  # the other server saves the keys, if it still lets the player in
    assert serve().client().get("/join", params=old).status_code == 401


def test_two_servers_share_their_seats(table, serve):
    other = serve()
    table.browser("player", "Brak")
    assert other.browser("player").post("/seat", data={"id": table.creature("Brak")["id"]}).status_code == 409


def test_keys_that_change_at_once_all_keep(tmp_path):
    def sit(character):
        Keys(tmp_path, Path("campaign"), "id").sit(f"browser {character}", character)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(sit, range(12)))
    assert sorted(Keys(tmp_path, Path("campaign"), "id").seats.values()) == list(range(12))


@pytest.mark.parametrize(
    "virtual", ["docker0", "virbr0", "vboxnet0", "bridge100", "utun3", "Hyper-V Virtual Ethernet Adapter", "wg0"]
)
@pytest.mark.parametrize("real", ["wlan0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_players_link_prefers_a_real_adapter(virtual, real):
    found = {"lo": "127.0.0.1", virtual: "192.168.56.1", real: "172.20.10.2"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()]
    assert lan_names(adapters)[:2] == ["172.20.10.2", "192.168.56.1"]


def test_the_players_link_never_demotes_a_gm(table):
    gm = table.browser("gm")
    gm.get("/join", params={"token": table.tokens["player"]})
    assert gm.get("/backup").content.startswith(b"SQLite format 3")


def test_only_the_gm_frees_a_seat(table):
    brak, mira, ogre = (table.creature(name)["id"] for name in ("Brak", "Mira", "Ogre"))
    first, second = table.browser("player", "Brak"), table.browser("player")
    first.get("/join", params={"token": table.tokens["player"]})
    assert first.post("/seat", data={"id": mira}).status_code == 403
    assert second.post("/seat", data={"id": brak}).status_code == 409
    assert second.post("/seat", data={"id": ogre}).status_code == 400
    table.browser("gm").post("/seat/free", data={"id": brak})
    assert second.post("/seat", data={"id": brak}).status_code == 200
    assert first.post("/do", data={"command": "mark", "name": "Brak", "boxes": 1}).status_code == 403


@pytest.mark.parametrize("path", ["/api/commands", "/preview"])
def test_a_player_changes_only_their_own(table, path):
    player = table.browser("player", "Brak")
    also = {"also": ["Mira"]} if "api" in path else {"target": ["Brak", "Mira"]}
    for command in (
        {"command": "mark", "name": "Mira", "boxes": 1},
        {"command": "hit", "name": "Brak", "amount": "3"} | also,
        {"command": "attack", "attacker": "Mira", "target": "Ogre"},
        {"command": "fear", "action": "set", "amount": 0},
        {"command": "remove", "name": "Brak"},
        {"command": "redo"},
    ):
        sent = {"json": command} if "api" in path else {"data": command}
        assert player.post(path, **sent).status_code == 403
    assert table.bot.get("/api/state").json()["seen"] == 3


def test_no_secret_reaches_a_player(table):
    player = table.browser("player", "Brak")
    lurker = {"name": "Lurker", "adversary": True, "hp": 4, "attack": "5 phy", "evasion": 9}
    table.do("add", sheet=lurker, hidden=True)
    table.do("add", sheet=lurker | {"name": "Lurker Later"}, library=True)
    table.do("attack", attacker="Lurker", target="Brak", dice="19")
    table.do("attack", attacker="Ogre", target="Mira", dice="2,1")
    table.do("attack", attacker="Mira", target="Ogre", dice="3,4")
    wrong = table.do("hit", name="Ogre", amount=859, also=["Lurker"])["entry"]
    table.do("hit", name="Ogre", amount=983)
    table.do("undo", entry=wrong)
    table.do("redo")
    table.do("end-scene")
    seen = [player.get(path).text for path in ("/", "/earlier", "/api/state", "/api/log", "/dialog/block")]
    seen.append(first_message(player))
    for command in ({"command": "mark", "name": "Lurkr", "boxes": 1}, {"command": "undo", "entry": wrong}):
        seen.append(player.post("/api/commands", json=command).text)
    assert "Ogre" in seen[0] and "hurt" in seen[0]
    assert re.findall(r"Lurker|\b(?:73|811|977|613|431|433|859|983)\b", "\n".join(seen)) == []


def test_names_stay_text(table):
    name = '<img src=x onerror="alert(1)">'
    id = table.do("add", sheet={"name": name, "class": "bard", "attack": "d4"})["events"][0]["id"]
    gm = table.browser("gm")
    paths = ["/", "/players", "/earlier", "/dialog/rest", "/odds/matchups", "/odds/armor?name=img", "/panel/hit"]
    paths += [f"/panel/creature?name=%23{id}", f"/panel/move?command=attack&actor=%23{id}"]
    for path in paths + [f"/dialog/{each}?name=%23{id}" for each in ("block", "sheet", "level", "by-hand")]:
        page = gm.get(path).text
        assert "&lt;img src=x" in page and "<img src=x" not in page, path


def test_bodies_and_streams_are_limited(table):
    large = json.dumps({"command": "remove", "name": "x" * 400_000}).encode()
    for content in (large, iter([large])):
        refused = table.bot.post("/api/commands", content=content)
        assert refused.status_code == 413 and "300,000 bytes" in refused.json()["error"]
    player = table.browser("player")
    with ExitStack() as streams:
        opened = [streams.enter_context(player.stream("GET", "/stream")) for _ in range(STREAMS_A_BROWSER + 1)]
        assert [response.status_code for response in opened] == [200] * STREAMS_A_BROWSER + [429]
        assert "Brak" in first_message(table.browser("gm"))


def test_a_player_cannot_take_back_a_roll_or_escape_a_waiting_hit(table):
    mira, brak = table.browser("player", "Mira"), table.browser("player", "Brak")
    table.do("mark", name="Mira", boxes=5)
    fate = mira.post("/do", data={"command": "death", "name": "Mira", "move": "risk", "dice": "2 9"}).json()["entry"]
    assert mira.post("/do", data={"command": "undo", "entry": fate}).status_code == 403
    table.do("hit", name="Brak", amount=20, type="mag")
    immunity = {"command": "feature", "name": "Brak", "action": "add", "feature": "X: immune magic"}
    assert brak.post("/do", data=immunity).status_code == 403


def test_undoing_a_secret_is_a_secret(table):
    before = table.browser("player").get("/api/log").json()
    table.do("add", sheet={"name": "Lurker", "adversary": True, "hp": 4}, hidden=True)
    table.do("undo")
    table.do("redo")
    assert table.browser("player").get("/api/log").json() == before
