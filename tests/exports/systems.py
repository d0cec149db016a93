"""Small models of how Moodle and Canvas import a quiz and mark it. They share no code with the exports."""

import html
import re
import zipfile
from base64 import b64decode
from dataclasses import dataclass, field
from fractions import Fraction
from io import BytesIO
from urllib.parse import unquote
from xml.etree import ElementTree


@dataclass
class Box:
    """A blank. `answers` has each listed text with the share that it earns."""

    kind: str
    answers: list
    weight: Fraction = Fraction(1)
    name: str = ""

    @property
    def options(self):
        return [text for text, _ in self.answers] if self.kind in ("one", "several") else []

    @property
    def size(self):
        """Of a text box in Moodle, in characters, before the up to 15% that it adds at random."""
        return min(60, max(len(text) for text, _ in self.answers))

    def mark(self, entry):
        """An entry is a text, or the positions of the options that are chosen."""
        if not entry and self.kind != "canvas":
            return 0
        if self.kind == "one":
            return self.answers[entry[0]][1]
        if self.kind == "several":
            net = sum(1 if self.answers[i][1] else -1 for i in entry)
            return max(0, Fraction(net, sum(share for _, share in self.answers)))
        return next((share for text, share in self.answers if self._matches(text, entry.strip())), 0)

    def _matches(self, answer, entry):
        if self.kind == "canvas":
            return answer.strip().lower() == entry.lower()
        if "*" not in answer:
            return answer.lower() == entry.lower() if self.kind == "SHORTANSWER" else answer == entry
        pattern = ".*".join(re.escape(bit.replace("\\*", "*")) for bit in re.split(r"(?<!\\)\*+", answer))
        return bool(re.fullmatch(pattern, entry, re.IGNORECASE if self.kind == "SHORTANSWER" else 0))


@dataclass
class Imported:
    group: str
    name: str
    kind: str
    text: str
    feedback: str
    points: Fraction
    boxes: list = field(default_factory=list)
    drawn: bool = False
    export: str = ""
    """What an import of another file must share, to be mixed with this one."""

    def mark(self, entries):
        """Canvas looks at no blank of an item that is wholly empty."""
        if not any(entries):
            return 0
        earned = sum(box.weight * box.mark(entry) for box, entry in zip(self.boxes, entries, strict=True))
        return self.points * earned / sum(box.weight for box in self.boxes)


_CLOZE = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.DOTALL)
_ENDS_OF_AN_ANSWER = (r"(?<!\\)(?<!&)(?<!&amp;)", r"(?<!\\)")
"""What must not stand before `~`, `#` or `}`: in Moodle 4.5, and in a later commit."""


def _cloze_answers(body, end):
    for alternative in re.split(end + "~", body):
        share, text = re.fullmatch(r"(=|%-?\d+%|)(.+)", alternative, re.DOTALL).groups()
        text = re.sub(r"&(amp|lt|gt|quot|#\d+);", lambda entity: html.unescape(entity[0]), re.split(end + "#", text)[0])
        text = text.replace("\\}", "}").replace("\\#", "#").strip()
        yield text, 1 if share == "=" else Fraction(int(share.strip("%") or 0), 100)


def _cloze_box(weight, kind, body):
    answers, in_later_moodle = (list(_cloze_answers(body, end)) for end in _ENDS_OF_AN_ANSWER)
    assert answers == in_later_moodle and not body.endswith(("&", "&amp;"))
    assert any(share == 1 for _, share in answers)
    if kind.startswith("MULTI"):
        assert len(answers) > 1
        kind = "one" if kind.startswith("MULTICHOICE") else "several"
    else:
        assert kind in ("SHORTANSWER", "SHORTANSWER_C")
    return Box(kind, answers, Fraction(int(weight)))


def moodle(content):
    root = ElementTree.fromstring(content)
    assert root.tag == "quiz"
    questions = []
    for question in root:
        kind = question.get("type")
        if kind == "category":
            category = [name.strip().replace("//", "/") for name in re.split("(?<!/)/(?!/)", question[0][0].text)]
            assert category[:2] == ["$course$", "top"]
            continue
        for area in question.findall("*[@format]"):
            files = {file.get("name"): b64decode(file.text) for file in area.findall("file")}
            assert set(re.findall('@@PLUGINFILE@@/?([^"]*)', _CLOZE.sub("", area.findtext("text")))) == set(files)
            assert all(file.startswith((b"\x89PNG", b"\xff\xd8")) for file in files.values())
        text = question.findtext("questiontext/text")
        boxes = [_cloze_box(*found) for found in _CLOZE.findall(text)]
        text = _CLOZE.sub("▭", text)
        assert bool(boxes) == (kind == "cloze") and not re.search(r"\{#\d+\}", text)
        assert sum(box.weight for box in boxes) in range(bool(boxes), 100_000)
        name = question.findtext("name/text")
        feedback = question.findtext("generalfeedback/text")
        points = Fraction(question.findtext("defaultgrade"))
        group = " > ".join(category[3:])
        questions.append(Imported(group, name, kind, text, feedback, points, boxes, export=category[2]))
    return questions


def _without_namespace(content, namespace):
    root = ElementTree.fromstring(content)
    for element in root.iter():
        assert element.tag.startswith(f"{{{namespace}}}")
        element.tag = element.tag.partition("}")[2]
    return root


def canvas(content):
    archive = zipfile.ZipFile(BytesIO(content))
    assert archive.testzip() is None
    manifest = _without_namespace(archive.read("imsmanifest.xml"), "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    listed = [file.get("href") for file in manifest.findall("resources/resource/file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    (quiz,) = manifest.findall("resources/resource[@type='imsqti_xmlv1p2']/file")
    source = archive.read(quiz.get("href"))
    shown = {unquote(path).removeprefix("$IMS-CC-FILEBASE$/") for path in re.findall('src="(.*?)"', source.decode())}
    assert shown == set(listed) - {quiz.get("href")}
    root = _without_namespace(source, "http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    idents = [each.get("ident") for each in root.iter() if each.tag in ("item", "section", "assessment")]
    assert len(set(idents)) == len(idents)
    questions = []
    for child in root.find("assessment/section"):
        if child.tag == "item":
            questions.append(_canvas_item(child))
            continue
        assert child.findtext("selection_ordering/selection/selection_number") == "1"
        for item in map(_canvas_item, child.findall("item")):
            item.points = Fraction(child.findtext(".//points_per_item"))
            item.group = child.get("title")
            item.drawn = True
            questions.append(item)
    for item in questions:
        item.export = root.find("assessment").get("ident")
    return questions


def _canvas_item(item):
    fields = {each.findtext("fieldlabel"): each.findtext("fieldentry") for each in item.iter("qtimetadatafield")}
    kind = fields["question_type"].removesuffix("_question")
    text = item.findtext("presentation/material/mattext")
    assert len(text) <= 16_384
    rules = [rule.find("conditionvar") for rule in item.iter("respcondition") if rule.find("setvar") is not None]
    rights = {each.text for rule in rules for each in [*rule.findall("varequal"), *rule.findall("and/varequal")]}
    boxes = []
    for response in item.iter("response_lid"):
        typed = kind == "fill_in_multiple_blanks"
        labels = response.findall("render_choice/response_label")
        answers = [(each.findtext("material/mattext"), int(typed or each.get("ident") in rights)) for each in labels]
        control = "canvas" if typed else "several" if kind == "multiple_answers" else "one"
        boxes.append(Box(control, answers, name=response.get("ident").removeprefix("response_")))
    stands_in_text = kind in ("fill_in_multiple_blanks", "multiple_dropdowns")
    in_text = re.findall(r"\[([\w.-]+)\]", text)
    assert sorted(in_text) == sorted(box.name for box in boxes if stands_in_text)
    assert stands_in_text or len(boxes) == (kind in ("multiple_choice", "multiple_answers"))
    feedback = item.findtext("itemfeedback[@ident='general_fb']//mattext", "")
    assert len(feedback) <= 5_120
    return Imported("", item.get("title"), kind, text, feedback, Fraction(fields["points_possible"]), boxes)
