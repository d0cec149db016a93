// Showing a question's verdicts: a sign at each field, and the points and the first mistake below the form.

const SIGNS = { right: "✓", follows: "(✓)", wrong: "✗", unread: "?", blank: "" };
const MOST_HINTS = 3;

function toTwoPlaces(points) {
  const hundredths = (200n * points.magnitude.top + points.bottom) / (2n * points.bottom);
  return `${points.sign < 0 ? "−" : ""}${Number(hundredths) / 100}`;
}

const score = (points, worth) => say(words.score, { earned: toTwoPlaces(points), points: worth });

// A list in a row of a trace has no steps of its own: "OPEN after step 1, step 2" would mislead.
const wrongStep = ({ slot, firstWrong }) => (slot.cell.row ? null : firstWrong);

function verdictAlone(marked) {
  const { slot, verdict, credit } = marked;
  if (verdict === "blank") return "";
  if (slot.type.isProse) return [words.prose, slot.cell.modelAnswer].filter(Boolean).join(". ");
  if (verdict === "wrong" && wrongStep(marked)) return say(words.wrongAt, { step: wrongStep(marked) });
  return verdict === "wrong" && credit.sign > 0 ? words.partly : words[verdict];
}

// The sign at one field. A screen reader has its words as the field's description.
class Sign {
  constructor(field) {
    const id = `verdict:${field.name}`;
    this.field = field;
    this.isSignOnly = Boolean(field.corner || field.home.closest(".form"));
    this.words = make("span", { id, class: "in-words" });
    if (field.corner) {
      const { x, y } = field.corner;
      this.sign = draw("text", { class: "verdict", x, y, "aria-hidden": true });
      this.whole = this.sign;
      field.home.append(this.sign);
      field.home.closest("figure").append(furnished(this.words, { hidden: "" }, []));
    } else {
      this.sign = make("span", { "aria-hidden": true });
      this.whole = make("span", { class: "verdict" }, this.sign, " ", this.words);
      if (field.home.matches(".room, .form .blank, td:has(.option)")) field.home.append(this.whole);
      else if (field.home.matches(".blank")) field.home.after(this.whole);
      else field.home.closest(".scroll").after(this.whole);
    }
    for (const control of field.controls) control.setAttribute("aria-describedby", id);
  }

  show(verdict, inWords) {
    this.whole.dataset.verdict = verdict;
    this.sign.textContent = SIGNS[verdict];
    this.words.textContent = inWords;
    for (const control of this.field.controls) {
      control.dataset.verdict = verdict;
      control.title = inWords;
      control.setAttribute("aria-invalid", verdict !== "right" && verdict !== "blank" && !inWords.startsWith(words.prose));
    }
  }
}

class Question {
  // `earlier` has the questions before it, from which a slip may be carried.
  constructor(data, fields, outcome, earlier) {
    Object.assign(this, { data, fields, outcome, earlier });
    this.scheme = new Scheme(data.scheme);
    this.signs = new Map(data.scheme.cells.map(({ name }) => [name, new Sign(fields.get(name))]));
    this.check();
  }

  check() {
    this.marking = new Marking(this.scheme, name => this.fields.get(name).value, this.earlier.map(each => each.marking));
    for (const marked of this.marking.cells) this.signs.get(marked.slot.cell.name).show(marked.verdict, this.inWords(marked));
    const [lead = "", ...remarks] = this.summary();
    this.outcome.replaceChildren(make("strong", {}, lead), ...remarks.map(remark => ` ${remark}`));
  }

  hint(marked) {
    return this.data.hints[kindOfMistake(marked, this.fields.get(marked.slot.cell.name).value)];
  }

  // The verdict, and the kind of mistake if it is a usual one.
  inWords(marked) {
    return [verdictAlone(marked), this.hint(marked)?.replace(/\.$/, "")].filter(Boolean).join(". ");
  }

  summary() {
    const { marking } = this;
    const isProse = marked => marked.slot.type.isProse;
    const checked = marking.cells.filter(marked => !isProse(marked));
    if (checked.every(marked => marked.verdict === "blank")) return [];
    const label = marked => this.fields.get(marked.slot.cell.name).label;
    const where = marked => (wrongStep(marked) ? say(words.step, { blank: label(marked), step: marked.firstWrong }) : label(marked));
    const mistake = checked.length > 1 && firstLoss(marking);
    const unread = checked.find(marked => marked.verdict === "unread");
    // In a table or a figure only the sign shows, so its hint is said here.
    const isSignOnly = marked => this.signs.get(marked.slot.cell.name).isSignOnly;
    const hinted = checked.filter(marked => marked !== mistake && isSignOnly(marked) && this.hint(marked)).slice(0, MOST_HINTS);
    return [
      `${score(marking.points, this.data.worth)}.`,
      mistake && say(words.mistake, { where: where(mistake) }),
      mistake && this.hint(mistake),
      ...hinted.map(marked => `${label(marked)}: ${this.hint(marked)}`),
      unread && say(words.unreadAt, { where: label(unread) }),
      marking.asIf,
      new Map(this.data.behindOptions).get(checked[0].value),
      marking.counted().some(isProse) && words.partlyProse,
    ].filter(Boolean);
  }

  // What a screen reader says when a field has been filled.
  announcement(field) {
    const marked = this.marking.cells.find(each => each.slot.cell.name === field.name);
    const verdict = this.inWords(marked);
    return [verdict && `${field.label}: ${verdict}.`, ...this.summary()].filter(Boolean).join(" ");
  }
}
