"""A small class that sits `quiz.yaml`, which is out of 10: 4 for a route, 1 and 2 for choices, and 3 for prose."""

import csv
import json
import zipfile
from pathlib import Path

QUIZ = Path(__file__).with_name("quiz.yaml")
NAMES = {"s1": "Ada Lovelace", "s2": "Alan Turing", "s3": "Zoë de Wit", "007": "Grace Hopper", "s5": "Emmy Noether"}
ROSTER = "id,name\n" + "".join(f"{student},{name}\n" for student, name in NAMES.items())


def right_answers(student, exam="exam"):
    copy = next(
        each for each in json.loads(Path(exam, "boxes.json").read_bytes())["copies"] if each["student"] == student
    )
    return {box["blank"]: box.get("option", box["key"]) for box in copy["boxes"] if box["key"]} | {
        "2.c.text": "Because."
    }


def response(whose, changed=(), **keys):
    """All right but for what is `changed`, so 7 points until the prose is graded."""
    return json.dumps({"student": whose, "answers": right_answers(whose) | dict(changed)} | keys)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def zipped(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return name


def rows(path, delimiter=","):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines(), delimiter=delimiter))


def status(cli, exam="exam"):
    return json.loads(cli("status", exam, "--json").out)


def points(cli, label=None):
    students = status(cli)["students"].items()
    return {
        who: (each["questions"][label] if label else each)["points"]
        for who, each in students
        if each["state"] != "absent"
    }


def grade_prose(cli, *students, given=3):
    table = write("prose.csv", "student,2.c.points\n" + "".join(f"{student},{given}\n" for student in students))
    assert cli("collect", "exam", "--typed", table, "--as", "Kim").status == 0
