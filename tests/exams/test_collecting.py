import json
import os
from pathlib import Path

import pytest

from runner.exams.rows import Examinee
from runner.services.exams import incoming
from runner.services.exams.incoming import uploader_of
from runner.services.exams.matching import ClassList, InDoubt
from tests.exams.sitting import points, response, right_answers, status, write, zipped


def typed(cli, text, who="Kim"):
    return cli("collect", "exam", "--typed", write("typed.csv", text), "--as", who)


def test_status_says_what_is_marked_and_what_waits(cli, exam):
    done = cli("collect", "exam", write("a.json", response("007", {"2.a.correct": "A"}, student="7")))
    assert done.out.splitlines()[-1] == "1 matched, 4 absent, 0 held"
    students = status(cli)["students"]
    own = students["007"]
    assert (own["state"], own["points"], own["out_of"], students["s1"]["state"]) == ("waiting", None, 10, "absent")
    assert [each["points"] for each in own["questions"].values()] == [4, 0, 2, None]
    assert own["questions"]["2.a"]["cells"] == {"correct": {"verdict": "wrong", "text": "A", "by": "student"}}
    assert own["questions"]["2.c"]["cells"]["text"]["verdict"] == "unread"
    assert cli("status", "exam").out.splitlines()[-1].startswith("Next: grade")


def test_collecting_again_changes_nothing(cli, exam):
    files = [
        write("in/a.json", response("s1")),
        write("in/notes.txt", "?"),
        zipped("z.zip", {"b.json": response("s2")}),
    ]
    cli("collect", "exam", *files)
    log = cli("status", "exam", "--log").out
    cli("collect", "exam", "in", "z.zip", "exam")
    assert cli("status", "exam", "--log").out == log
    assert {Path(file).read_bytes() for file in files} <= {each.read_bytes() for each in (exam / "collected").iterdir()}


@pytest.mark.parametrize("order", [("old.json", "new.json"), ("new.json", "old.json")])
@pytest.mark.parametrize("clock", ["saved", "modified"])
def test_the_later_response_counts_in_any_order(cli, exam, order, clock):
    for name, hour, choice in (("old.json", 10, "A"), ("new.json", 11, "B")):
        saved = {"saved": f"2030-01-01T{hour}:00:00Z"} if clock == "saved" else {}
        write(name, response("s1", {"2.a.correct": choice}, **saved))
        os.utime(name, (0, 10**9 + (-hour if saved else hour)))
    said = [cli("collect", "exam", name).out for name in order]
    assert points(cli, "2.a") == {"s1": 1}
    assert "The earlier old.json is kept" in said[1]


IN_DOUBT = {
    "No student has the id 'nobody'": ("x.json", {"student": "nobody"}),
    "handed in by s2, but has the id 's1'": ("turingalan_4102_9_x.json", {}),
    "'Eve Stranger', who is not on the roster": ("Eve Stranger_9_assignsubmission_file_x.json", {}),
    "answers the variant 's2'": ("x.json", {"variant": "s2"}),
    "another exam": ("x.json", {"fingerprint": "0123abcd"}),
    "None of its answers": ("x.json", {"answers": {"9.z.cost": "1"}}),
    "cannot be read": ("x.json", {"answers": "all"}),
    "neither a saved response nor a scan": ("x.docx", {}),
    "damaged zip": ("x.zip", {}),
}


@pytest.mark.parametrize("why", IN_DOUBT)
def test_what_is_in_doubt_is_held_and_marks_nobody(cli, exam, why):
    name, keys = IN_DOUBT[why]
    assert cli("collect", "exam", write(name, response("s1", **keys))).status == 0
    (held,) = status(cli)["held"]
    assert held["file"] == name and why in held["why"]
    assert not any(points(cli, "1.a").values())
    assert cli("release", "exam").status == 2 and not (exam / "release").exists()
    cli("collect", "exam", "--held", held["number"], "--set-aside")
    assert status(cli)["held"] == [] and points(cli) == {}


def test_a_student_who_had_anothers_sheet_is_marked_against_it_on_staffs_word(cli, exam):
    assert right_answers("s1") != right_answers("s2")
    cli("collect", "exam", write("x.json", response("s2", student="s1", variant="s2")), write("y.json", response("s2")))
    settle = "collect", "exam", "--held", status(cli)["held"][0]["number"], "--student", "s1"
    assert "--variant" in cli(*settle).err and status(cli)["held"]
    assert cli(*settle, "--variant", "s2").status == 0
    assert points(cli, "1.a") == {"s1": 4, "s2": 4}


def test_a_hand_in_gives_itself_no_points(cli, exam):
    table = "student,2.a.correct,2.c.points\ns2,B,3\ns3,B,3\n"
    done = cli(
        "collect", "exam", write("a.json", response("s1", {"2.c.points": "3"})), write("turingalan_1_2_x.csv", table)
    )
    assert points(cli, "2.c") == {"s1": None, "s2": None}
    assert "are ignored" in done.err and "has the id 's3'" in done.out


STUDENTS = [
    Examinee("1", "Zoë de Wit", "zoe@uni.example"),
    Examinee("2", "Martin King, Jr."),
    Examinee("3", "Wei Li", system_id="43"),
    Examinee("4", "Wei Li"),
    Examinee("5", "Emmy Noether", system_id="41"),
]


@pytest.mark.parametrize(
    ("name", "claimed", "owner"),
    [
        ("dewitzoë_9_1_x.json", "", "1"),
        ("dewitzo_LATE_9_1_x.json", "", "1"),
        ("renamed_41_1_x.json", "typo", "5"),
        ("noetheremmy_9_1_x.json", "", None),
        ("kingmartinjr_9_1_x.json", "", "2"),
        ("Wei Li_9_assignsubmission_file/x.json", "4", "4"),
        ("Wei Li_43_assignsubmission_file_x.json", "", "3"),
        ("Wei Li_9_assignsubmission_file/x.json", "", None),
        ("Martin King, Jr._41_assignsubmission_file/x.json", "", "2"),
        ("Teilnehmer_9_assignsubmission_file/x.json", "2", "2"),
        ("x.json", "ZOE@uni.example", "1"),
        ("quiz_2030_10_21.json", "2", "2"),
    ],
)
def test_whose_a_file_is(name, claimed, owner):
    try:
        assert ClassList(STUDENTS).owner(claimed, uploader_of(name)) == owner
    except InDoubt:
        assert owner is None


def test_no_member_of_a_zip_leaves_the_folder(cli, exam, tmp_path):
    names = ["../a.json", "../../b.json", f"{tmp_path}/c.json", "..\\d.json", "exam.sqlite", "__MACOSX/._a.json"]
    zipped("z.zip", {name: response("s1") for name in names})
    before = set(tmp_path.rglob("*"))
    cli("collect", "exam", "z.zip")
    assert {path.parent for path in set(tmp_path.rglob("*")) - before} == {exam, exam / "collected"}
    assert points(cli, "1.a") == {"s1": 4} and not (tmp_path.parent / "a.json").exists()


def test_a_zip_past_the_limit_is_refused_unopened(cli, exam, monkeypatch):
    monkeypatch.setattr(incoming, "MOST_UNPACKED", 10**6)
    done = cli(
        "collect",
        "exam",
        zipped("z.zip", {"a.json": response("s1"), "b": "0" * 2 * 10**6}),
        write("c.json", response("s2")),
    )
    assert done.status == 2 and "would unpack to 2 MB" in done.err
    assert list(points(cli)) == ["s2"] and len(list((exam / "collected").iterdir())) == 1


def test_a_damaged_member_is_held_and_the_rest_are_taken(cli, exam):
    whole = Path(zipped("z.zip", {"a.json": response("s1"), "b.json": response("s2")})).read_bytes()
    Path("z.zip").write_bytes(whole[:50] + bytes(8) + whole[58:])
    cli("collect", "exam", "z.zip")
    assert list(points(cli)) == ["s2"] and [each["file"] for each in status(cli)["held"]] == ["z.zip/a.json"]


def test_tables_merge_blank_by_blank(cli, exam):
    header = "student,1.a.path,1.a.cost,2.a.correct,2.b.correct,2.c.points\n"
    typed(cli, header + "s1,S A G,,,,\ns2,,99,,,\n")
    assert points(cli, "1.a") == {"s1": 2, "s2": 0}
    assert points(cli, "2.a") == {"s1": None, "s2": None}  # nobody has begun to type that question
    typed(cli, header + f"S1,,{right_answers('s1')['1.a.cost']},B,true,2.5\ns2,,,,false,0\n", "Lee")
    assert points(cli) == {"s1": 9.5, "s2": 0}
    assert [cell["by"] for cell in status(cli)["students"]["s1"]["questions"]["1.a"]["cells"].values()] == [
        "Kim",
        "Lee",
    ]


def test_a_blank_that_has_no_column_waits(cli, exam):
    typed(cli, "student,1.a.path\ns1,S A G\n")
    assert points(cli, "1.a") == {"s1": None}


def test_a_table_that_grows_does_not_undo_a_colleagues_correction(cli, marked):
    assert "takes the place of what Kim gave" in typed(cli, "student,2.c.points\ns1,1\n", "Lee").err
    typed(cli, "student,2.c.points\ns1,3\ns2,2\n")
    assert points(cli, "2.c") == {"s1": 1, "s2": 2, "s3": 3}


@pytest.mark.parametrize(
    "table",
    ["student,2.c.points\ns1,1\ns2,4\n", "student,2.c.points,1.a.cots\ns1,1,5\n", "student,2.c.points\ns1,1\ns1,2\n"],
)
def test_a_table_with_a_mistake_is_not_taken_at_all(cli, marked, table):
    done = typed(cli, table)
    assert done.status == 2 and done.err.startswith("typed.csv:")
    assert points(cli)["s1"] == 10


def test_a_row_with_an_unknown_id_is_held_until_it_is_assigned(cli, marked):
    typed(cli, "student,2.c.points\nsl,1\n")
    cli("collect", "exam", "--held", status(cli)["held"][0]["number"], "--student", "s1")
    assert points(cli)["s1"] == 8


def test_points_for_prose_do_not_pass_to_a_later_response_with_other_prose(cli, marked):
    for student, text in (("s1", "Because."), ("s2", "Something else.")):
        name = write(f"{student}-again.json", response(student, {"2.c.text": text, "2.b.correct": "false"}))
        os.utime(name, (0, 2**32))
        cli("collect", "exam", name)
    assert points(cli) == {"s1": 8, "s2": None, "s3": 8}


def test_the_record_marks_as_mark_does(cli, marked):
    direct = json.loads(
        cli(
            "mark",
            Path(__file__).with_name("quiz.yaml"),
            "in",
            "--roster",
            "class.csv",
            "--grades",
            "prose.csv",
            "--json",
        ).out
    )
    assert (
        {who: each["points"] for who, each in direct["students"].items()} == points(cli) == {"s1": 10, "s2": 9, "s3": 8}
    )
