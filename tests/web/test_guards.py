"""Whom the desk answers."""

import json
import socket
import stat

import pytest

from runner.services.desk.opening import open_desk
from runner.services.exams.collecting import collect
from runner.services.reporting import Reporter

pytestmark = pytest.mark.slow


def test_without_a_secret_every_address_shows_nothing(kim, record):
    filled = {"name": "desk.js", "digest": record.pages(1)[1].data["image"], "held": 1}
    addresses = kim.raw.application.url_map.bind("localhost")
    for rule in addresses.map.iter_rules():
        for secret in ("x", kim.start[1:-2], "é"):
            values = {name: (filled | {"secret": secret})[name] for name in rule.arguments}
            method = "POST" if "POST" in rule.methods else "GET"
            path = addresses.build(rule.endpoint, values, method)
            response = kim.raw.open(path, method=method, headers={"Origin": "http://localhost"})
            assert (response.status_code, "Demonstration" in response.text) == (403, False), path
    assert kim.raw.get("/").status_code == 403
    assert kim.get(f"scan/{filled['digest']}").data.startswith(b"\xff\xd8")


def test_only_the_desks_own_host_and_origin_are_answered(kim):
    def status(method, host, origin=None):
        headers = {"Host": host} | ({"Origin": origin} if origin else {})
        return kim.raw.open(
            kim.start + ("keep" if method == "POST" else "amend"), method=method, headers=headers, json=True
        ).status_code

    assert {status("GET", host) for host in ("localhost:9", "127.0.0.1:8000", "[::1]:80", "desk.test")} == {200}
    assert {status("GET", host) for host in ("other.test", "localhost.other.test", "localhost:x")} == {403}
    assert (
        status("POST", "localhost:9", "http://localhost:9") == status("POST", "localhost:9", "https://desk.test") == 200
    )
    assert {
        status("POST", "localhost:9", origin) for origin in (None, "null", "http://localhost:8", "http://other.test")
    } == {403}


def test_links_last_until_they_are_renewed_and_only_their_owner_can_read_them(exam):
    first = open_desk(exam, ["Kim", "Lee"]).secrets
    assert first["Kim"] != first["Lee"] and open_desk(exam, ["Kim"]).secrets == {"Kim": first["Kim"]}
    assert open_desk(exam, ["Kim"], new_links=True).secrets["Kim"] != first["Kim"]
    assert open_desk(exam, ["Lee"]).secrets["Lee"] == first["Lee"]
    assert stat.S_IMODE((exam / "desk.sqlite").stat().st_mode) == 0o600


def test_a_students_text_stays_text_on_every_screen(kim, exam, record, tmp_path):
    markup = '"><img src=x onerror=alert(1)>'
    answers = dict.fromkeys(["a.cost", "c.correct", "d.text"], markup)
    for name, student in (("s11.json", "s11"), ("<img src=x>.json", markup)):
        (tmp_path / name).write_text(json.dumps({"student": student, "answers": answers}))
        collect(exam, [tmp_path / name], "Kim", Reporter())
    kim.decide("comment", copy=11, label="d", text=markup)
    held = next(item.id for item in record.held() if item.file.endswith(">.json"))
    screens = "readings?blank=a.cost", "readings?blank=c.correct", "written?blank=d.text&copy=11", "student?copy=11"
    for address in (*screens, f"held?number={held}"):
        response = kim.get(address)
        assert "&lt;img src=x" in response.text and "<img src=x" not in response.text, address
        assert "script-src 'self';" in response.headers["Content-Security-Policy"]
    assert kim.get(f"handed-in/{held}").headers["Content-Disposition"].startswith("attachment")


def test_a_request_that_makes_no_sense_gets_a_message_and_changes_nothing(kim, record):
    before = record.last_entry()
    for address in (
        "student?copy=99",
        "student",
        "readings",
        "written?blank=a.cost&copy=1",
        f"student?copy={10**30}",
        "nothing",
        "released/../exam.sqlite",
    ):
        assert 400 <= kim.get(address).status_code < 500, address
    for does, keys in [
        ("read", {"cards": [{"copy": 1, "blank": "z", "entry": "1"}]}),
        ("read", {"cards": [{"copy": 1, "blank": "a.cost", "entry": {}}]}),
        ("grade", {"copies": [1], "blank": "d.text", "points": "4"}),
        ("grade", {"copies": [1], "blank": "d.text", "lines": ["none such"]}),
        ("rubric", {"label": "d", "points": "many", "text": "Clear"}),
        ("regrade", {"copy": 1, "label": "a", "points": "1", "why": " "}),
        ("regrade", {"copy": 12, "label": "a", "points": "1", "why": "Absent"}),
        ("place", {"number": -13, "student": "nobody"}),
        ("shred", {}),
    ]:
        response = kim.decide(does, **keys)
        assert (response.status_code, bool(response.json["said"])) == (422, True), keys
    assert record.last_entry() == before


def test_the_command_explains_what_it_cannot_do(cli, exam):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on 127.0.0.1, port" in cli("grade", exam, "--port", taken.getsockname()[1]).err
    assert "there is no exam in elsewhere" in cli("grade", "elsewhere").err
    assert "say with --url" in cli("grade", exam, "--listen", "0.0.0.0").err
    assert "no path" in cli("grade", exam, "--url", "https://desk.test/exam").err
    assert "cannot be a grader's name" in cli("grade", exam, "--as", "Machine").err
    assert "exists already" in cli("demo", exam).err
