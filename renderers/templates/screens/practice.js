// The practice page: one variant at a time, checked as it is filled in.

// Feedback moves what is below it, so it waits while a mouse button is down, or the click would miss.
function afterAnyClick() {
  let waiting = null;
  const release = () => {
    const actions = waiting ?? [];
    waiting = null;
    actions.forEach(action => action());
  };
  addEventListener("mousedown", event => event.target.matches("select, option") || (waiting ??= []), { capture: true });
  for (const type of ["mouseup", "contextmenu", "keydown", "blur"]) addEventListener(type, release);
  return action => (waiting ? waiting.push(action) : action());
}

class Practice {
  constructor(variants) {
    this.variants = variants;
    this.page = document.querySelector(".practice");
    this.sheet = this.page.querySelector(".fillable");
    this.sources = [this.sheet.cloneNode(true), ...all(this.page, "template").map(each => each.content.firstElementChild)];
    this.store = new Store("practice", variants[0].form.title);
    this.whenStill = afterAnyClick();
    this.spoken = make("p", { role: "status", class: "unseen" });
    this.total = make("span", { class: "total" });
    this.chooser = make("select", { "aria-label": words.chooser }, ...variants.map(each => make("option", {}, each.name)));
    this.chooser.addEventListener("change", () => this.turnTo(this.chooser.selectedIndex));
    const another = button(words.another, () => this.moveOn(), "main");
    const moving = variants.length > 1 ? [another, this.chooser] : [];
    const advice = [words.advice, ...(variants[0].form.crossings.length ? [words.crossing] : [])].join(" ");
    this.page.prepend(make("p", { class: "advice" }, advice));
    this.page.append(make("div", { class: "controls bar" }, ...moving, button(words.clear, () => this.clear()), this.total), this.spoken);
    this.show(Math.max(0, variants.findIndex(each => each.name === this.store.get("variant"))));
  }

  show(number) {
    const { form, questions, name } = this.variants[number];
    const sheet = this.sources[number].cloneNode(true);
    this.sheet.replaceWith(sheet);
    this.sheet = sheet;
    this.retitle(form.title);
    this.number = this.chooser.selectedIndex = number;
    this.store.set("variant", name);
    this.fields = fillable(sheet, form, () => {});
    const outcomes = all(sheet, ".outcome");
    this.questions = [];
    questions.forEach((data, i) => this.questions.push(new Question(data, this.fields, outcomes[i], [...this.questions])));
    this.questions.forEach(question => this.watch(question));
    // A figure measures itself only once it can be seen.
    sheet.addEventListener("toggle", () => dispatchEvent(new Event("resize")), { capture: true });
    this.addUp();
    enhance();
  }

  // A title may hold a draw.
  retitle(title) {
    const before = this.variants[this.number ?? 0].form.title;
    for (const element of all(document, "title, h1")) if (element.textContent === before) element.textContent = title;
  }

  watch(question) {
    for (const sign of question.signs.values()) {
      const check = () => {
        for (const each of this.questions.slice(this.questions.indexOf(question))) each.check();
        this.addUp();
        this.spoken.textContent = question.announcement(sign.field);
      };
      for (const control of sign.field.controls) {
        control.addEventListener("input", () => sign.show("blank", ""));
        control.addEventListener("change", () => this.whenStill(check));
        // An entry that is edited back to what it was has lost its sign, but has not changed.
        control.addEventListener("blur", () => this.whenStill(() => control.dataset.verdict === "blank" && question.check()));
      }
    }
  }

  addUp() {
    const points = sum(this.questions.map(question => question.marking.points));
    this.total.textContent = score(points, this.variants[this.number].worth);
  }

  turnTo(number) {
    history.replaceState(null, "");
    this.show(number);
    this.spoken.textContent = this.variants[number].name;
    scrollTo(0, 0);
  }

  moveOn() {
    this.turnTo((this.number + 1) % this.variants.length);
    furnished(this.sheet, { tabindex: -1 }, []).focus({ preventScroll: true });
  }

  clear() {
    if (!confirm(words.sure)) return;
    clearAll(this.fields);
    this.turnTo(this.number);
  }
}

const start = variants => new Practice(variants);
