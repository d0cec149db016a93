"""A quiz as a QTI 1.2 package, in the dialect that Canvas exports."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from hashlib import sha256
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from renderers.lms.quiz import PICTURE, Gap, Item, Quiz, add, decimal, filled, fingerprint, pictures_in, short_name, xml

LONGEST_TEXT = 16_384
"""Canvas drops the text of a longer question."""
LONGEST_FEEDBACK = 5_120
"""Canvas's editor does not save a question with more."""
_ADDED_TO_A_PICTURE = 200
_ADDED_TO_A_TAG = 2
_ADDRESS = "%24IMS-CC-FILEBASE%24/images/"
_QUIZ_FILE = "quiz.xml"
_CHOICE = "multiple_choice_question"
_TICKS = "multiple_answers_question"
_MENUS = "multiple_dropdowns_question"
_TYPED = "fill_in_multiple_blanks_question"


def write(quiz: Quiz, stem: str) -> bytes:
    """The package. Canvas merges an import into any quiz with the same identifiers, and keeps the old questions.

    So a changed quiz gets new identifiers, and a fingerprint in its title.
    """
    content = stem.encode(errors="replace") + _assessment(quiz, "w", short_name(quiz.title))
    ident = "w" + sha256(content).hexdigest()[:16]
    assessment = _assessment(quiz, ident, f"{short_name(quiz.title)} ({fingerprint(content)})")
    texts = (html for group in quiz.groups for item in group.items for html in (item.html, item.feedback))
    pictures = {f"images/{name}": quiz.pictures[name] for html in texts for name in pictures_in(html)}
    files = {"imsmanifest.xml": _manifest(ident, pictures), _QUIZ_FILE: assessment, **pictures}
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return package.getvalue()


def can_choose(gaps: Collection[Gap]) -> bool:
    """Whether options can be offered. Canvas gives an item one kind of control: one list, all menus, or all typed."""
    return _kind(gaps) != _TYPED


def text_of(item: Item) -> str:
    """An item's text. If its only gap is a list of options, Canvas shows that list after the text."""
    stands_in_text = _kind(item.gaps.values()) in (_MENUS, _TYPED)
    return _addressed(filled(item.html, lambda name: f"[{name}]" * stands_in_text))


def fits_as_feedback(html: str) -> bool:
    """Whether Canvas can save this feedback, once it adds pictures' addresses, line breaks and tags."""
    added = _ADDED_TO_A_PICTURE * html.count(PICTURE) + _ADDED_TO_A_TAG * html.count("<")
    return len(_addressed(html)) + added <= LONGEST_FEEDBACK


def _kind(gaps: Collection[Gap]) -> str:
    first = next(iter(gaps), None)
    if len(gaps) == 1 and first and first.options and not first.in_table:
        return _TICKS if first.several else _CHOICE
    return _MENUS if all(gap.options and not gap.several and gap.in_table for gap in gaps) else _TYPED


def _addressed(html: str) -> str:
    return f"<div>{html.replace(PICTURE, _ADDRESS)}</div>"


def _manifest(ident: str, pictures: Iterable[str]) -> bytes:
    root = Element(
        "manifest", identifier=f"{ident}_manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    )
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    add(add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2", href=_QUIZ_FILE), "file", href=_QUIZ_FILE)
    for number, path in enumerate(pictures, 1):
        resource = add(resources, "resource", identifier=f"{ident}_picture{number}", type="webcontent", href=path)
        add(resource, "file", href=path)
    return xml(root)


def _assessment(quiz: Quiz, ident: str, title: str) -> bytes:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=ident, title=title)
    _fields(add(assessment, "qtimetadata"), cc_maxattempts="1")
    whole = add(assessment, "section", ident="root_section")
    for number, group in enumerate(quiz.groups, 1):
        section = whole
        if group.drawn:
            section = add(whole, "section", ident=f"{ident}_{number}", title=short_name(group.name))
            selection = add(section, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", _points(group.items[0]))
        for position, item in enumerate(group.items, 1):
            _item(add(section, "item", ident=f"{ident}_{number}_{position}", title=short_name(item.name)), item)
    return xml(root)


def _points(item: Item) -> str:
    return decimal(item.points or Fraction(0))


def _fields(metadata: Element, **entries: str) -> None:
    for label, entry in entries.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _item(element: Element, item: Item) -> None:
    without_gaps = "text_only_question" if item.points is None else "essay_question"
    kind = _kind(item.gaps.values()) if item.gaps else without_gaps
    _fields(add(element, "itemmetadata/qtimetadata"), question_type=kind, points_possible=_points(item))
    presentation = add(element, "presentation")
    add(presentation, "material/mattext", text_of(item), texttype="text/html")
    if item.points is None:
        return
    scoring = add(element, "resprocessing")
    add(scoring, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    if item.feedback:
        always = add(scoring, "respcondition", **{"continue": "Yes"})
        add(always, "conditionvar/other")
        add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
        feedback = add(element, "itemfeedback", ident="general_fb")
        add(feedback, "flow_mat/material/mattext", _addressed(item.feedback), texttype="text/html")
    if not item.gaps:
        box = add(presentation, "response_str", ident="response1", rcardinality="Single")
        add(box, "render_fib/response_label", ident="answer1", rshuffle="No")
        add(add(scoring, "respcondition", **{"continue": "No"}), "conditionvar/other")
    elif kind in (_CHOICE, _TICKS):
        _options(presentation, scoring, *item.gaps.values())
    else:
        _blanks(presentation, scoring, item, typed=kind == _TYPED)


def _options(presentation: Element, scoring: Element, gap: Gap) -> None:
    response = add(
        presentation, "response_lid", ident="response1", rcardinality="Multiple" if gap.several else "Single"
    )
    choices = add(response, "render_choice")
    options = {str(number): option for number, option in enumerate(gap.options, 1)}
    for ident, option in options.items():
        add(add(choices, "response_label", ident=ident), "material/mattext", option.html, texttype="text/html")
    if gap.several:
        every = add(_full_marks(scoring), "and")
        for ident, option in options.items():
            add(every, "varequal" if option.right else "not/varequal", ident, respident="response1")
    else:
        for ident in (ident for ident, option in options.items() if option.right):
            add(_full_marks(scoring), "varequal", ident, respident="response1")


def _full_marks(scoring: Element) -> Element:
    """Returns the place for the condition."""
    rule = add(scoring, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _blanks(presentation: Element, scoring: Element, item: Item, typed: bool) -> None:
    """Canvas takes every text that is listed for a typed blank as right, so only the first needs a rule.

    An empty text matches a blank that is left empty, provided that the item has some other entry.
    """
    count = 0
    for name, gap in item.gaps.items():
        response = add(presentation, "response_lid", ident=f"response_{name}")
        add(response, "material/mattext", name)
        choices = add(response, "render_choice")
        texts = [(text, i == 0) for i, text in enumerate([*gap.texts, *[""] * gap.spare])]
        for text, scored in texts if typed else [(option.text, option.right) for option in gap.options]:
            count += 1
            add(add(choices, "response_label", ident=str(count)), "material/mattext", text, texttype="text/plain")
            if scored:
                rule = add(scoring, "respcondition")
                add(rule, "conditionvar/varequal", str(count), respident=f"response_{name}")
                add(rule, "setvar", f"{100 / len(item.gaps):.2f}", varname="SCORE", action="Add")
