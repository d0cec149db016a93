"""Class lists in the shapes that Canvas, Moodle and Gradescope export."""

import csv
import datetime
import io

import pytest

from runner import SpecError
from runner.reading.errors import gathered_warnings
from runner.reading.rosters import read_roster
from tests.helpers import save_workbook

NAMES = ["Ada Lovelace", "Zoë van Dijk"]
EMAILS = ["ada@example.edu", "zoe@example.edu"]
IDS = ["1001", "0042"]
NONE = ["", ""]
TEST_LOGIN = "5f" * 20
WITH_NUMBER = "Ada,Lovelace,1001,ada@example.edu,\nZoë,van Dijk,0042,zoe@example.edu,Lab 2\n"
WITHOUT_NUMBER = "Ada,Lovelace,ada@example.edu,\nZoë,van Dijk,zoe@example.edu,\n"
WORKSHEET = "{0}7,Ada Lovelace,ada@example.edu,Done,,45,Yes,-,-,\n{0}9,Zoë van Dijk,zoe@example.edu,Done,,45,Yes,-,-,\n"

ROSTERS = {
    "own": ("name,id\nAda Lovelace,1001\nZoë  van Dijk,0042\n", IDS, NONE, NONE),
    "own, in parts": ("Student ID,Surname,First name\n1001,Lovelace,Ada\n0042,van Dijk,Zoë\n", IDS, NONE, NONE),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (501)\n,,,,,Manual Posting\n    Points Possible,,,,,45.00\n"
        '"Lovelace, Ada",71,1001,ada@example.edu,AI,\n"van Dijk, Zoë",72,0042,zoe@example.edu,AI,3.00\n'
        f'"Student, Test",99,,{TEST_LOGIN},AI,\n',
        *(IDS, EMAILS, ["71", "72"]),
    ),
    "canvas without SIS ids": (
        'Student,ID,SIS Login ID,Section\n Points Possible,,,\n"Lovelace, Ada",71,ada,AI\n"van Dijk, Zoë",72,zoe,AI\n'
        f"Teststudent,99,{TEST_LOGIN},AI\n",
        *(["ada", "zoe"], NONE, ["71", "72"]),
    ),
    "canvas rearranged": (
        'ID,SIS User ID,Student\n71,1001,"Lovelace, Ada"\n72,0042,"van Dijk, Zoë"\n99,,"Student, Test"\n',
        *(IDS, NONE, ["71", "72"]),
    ),
    "summed": ("name,id\nAda Lovelace,1001\nZoë van Dijk,0042\nTotal,1043\n", IDS, NONE, NONE),
    "moodle": ("First name,Last name,ID number,Email address,Groups\n" + WITH_NUMBER, IDS, EMAILS, NONE),
    "moodle without numbers": ("First name,Last name,Email address,Groups\n" + WITHOUT_NUMBER, EMAILS, EMAILS, NONE),
    "moodle with one number": (
        "First name,Last name,ID number,Email address,Groups\n" + WITH_NUMBER.replace("0042", ""),
        *(["1001", EMAILS[1]], EMAILS, NONE),
    ),
    "moodle in German": ("Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppen\n" + WITH_NUMBER, IDS, EMAILS, NONE),
    "moodle in French": ("Prénom,Nom,Adresse de courriel,Groupes\n" + WITHOUT_NUMBER, EMAILS, EMAILS, NONE),
    "worksheet": (
        "Identifier,Full name,Email address,Status,Grade,a,b,c,d,e\n" + WORKSHEET.format("Participant "),
        *(EMAILS, EMAILS, ["7", "9"]),
    ),
    "worksheet in German": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,a,b,c,d,e\n" + WORKSHEET.format("Teilnehmer/in"),
        *(EMAILS, EMAILS, ["7", "9"]),
    ),
    "gradescope": (
        "First Name,Last Name,SID,Email,Role\nAlan,Turing,,alan@example.edu,Instructor\n"
        "Ada,Lovelace,1001,ada@example.edu,Student\nGrace,Hopper,7,grace@example.edu,TA\n"
        "Zoë,van Dijk,0042,zoe@example.edu,Student\nKurt,Gödel,8,kurt@example.edu,Reader\n",
        *(IDS, EMAILS, NONE),
    ),
}


def saved(text, form, folder):
    rows = list(csv.reader(io.StringIO(text)))
    if form == "xlsx":
        typed = [[(int(cell), "0" * len(cell)) if cell.isdecimal() else cell for cell in row] for row in rows]
        return save_workbook(folder / "class.xlsx", Class=typed)
    with (folder / "class.csv").open("w", encoding="utf-8-sig" if form == ";" else "utf-8", newline="") as file:
        csv.writer(file, delimiter=form).writerows(rows)
    return folder / "class.csv"


@pytest.mark.parametrize("form", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize("system", ROSTERS)
def test_an_export_is_read_as_it_is(system, form, tmp_path):
    text, *expected = ROSTERS[system]
    with gathered_warnings() as warnings:
        students = read_roster(saved(text, form, tmp_path))
    assert [student.name for student in students] == NAMES
    assert [[getattr(student, key) for student in students] for key in ("id", "email", "system_id")] == expected
    staff = ["Alan Turing", "Grace Hopper", "Kurt Gödel"]
    people = {"gradescope": staff, "canvas": ["test student"], "summed": ["Total"]}
    for warning, person in zip(warnings, people.get(system.split()[0], []), strict=True):
        assert person in warning


def test_a_real_student_may_be_called_test_or_junior(tmp_path):
    text = 'Student,ID,SIS User ID\n"Student, Test",1,s1\n"King, Martin, Jr.",2,s2\n'
    assert [each.name for each in read_roster(saved(text, ",", tmp_path))] == ["Test Student", "Martin King, Jr."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Matrikel,Name,Mail,Gruppe\n1001,Ada,ada@example.edu,A\n", "1:1: there is no column called 'id'"),
        (WITHOUT_NUMBER.replace(",\n", ",A\n"), "1:1: there is no column called 'id'"),
        ('Student,ID,SIS User ID\n"Lovelace, Ada",1,s1\n"Hopper, Grace",,\n', "3:3: .*give this student an id"),
        ("SID,Role\n1,Student\n1,Student\n", r"3:1: '1' is given twice \(first in row 2\)"),
        ("id\n-\n1\n", "2:1: .*give this student an id"),
        ("SID,Role\n1,TA\n", "1:1: the roster has no students"),
    ],
)
def test_nothing_is_guessed(text, message, tmp_path):
    with pytest.raises(SpecError, match=message), gathered_warnings():
        read_roster(saved(text, ",", tmp_path))


@pytest.mark.parametrize(("cell", "word"), [(datetime.date(2025, 3, 4), "date"), (10**16 + 1, "rounded")])
def test_an_id_that_a_spreadsheet_has_spoilt(cell, word, tmp_path):
    with pytest.raises(SpecError, match=f"class.xlsx:2:1: .*{word}"):
        read_roster(save_workbook(tmp_path / "class.xlsx", Class=[["id"], [cell]]))
