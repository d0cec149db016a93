// Turns a sheet's blanks, ticks and rooms into fields. What is printed stays in place, and is all that prints.
//
// A field has a `name`, a `label`, its `controls`, the `home` element that holds them, and a `value`: a text, or a list
// where several may be ticked.

class TextField {
  constructor(name, label, control, home) {
    Object.assign(this, { name, label, control, home, controls: [control], initial: control.value });
    furnished(control, { class: "entry", "aria-label": label, dir: "auto", autocomplete: "off" }, []);
    control.addEventListener("input", () => this.fit());
  }

  get value() {
    return this.control.value;
  }

  set value(text) {
    this.control.value = text;
    this.fit();
  }

  // A box grows with its text, and the text in a figure shrinks.
  fit() {
    const { style, tagName, value } = this.control;
    style.setProperty("--length", value.length || 1);
    if (tagName !== "TEXTAREA") return;
    style.height = "";
    if (value) style.height = `${this.control.scrollHeight}px`;
  }
}

class TickField {
  constructor(name, ticks) {
    const several = ticks[0].getAttribute("role") === "checkbox";
    Object.assign(this, { name, several, initial: "" });
    this.controls = ticks.map(tick => this.control(tick));
    this.home = ticks[0].parentElement;
  }

  control(tick) {
    const type = this.several ? "checkbox" : "radio";
    const named = { name: this.name, value: tick.dataset.value, "aria-label": tick.getAttribute("aria-label") };
    const control = make("input", { type, id: `${this.name}=${tick.dataset.value}`, class: "choice", ...named });
    const wording = make("label", { for: control.id });
    tick.classList.add("as-printed");
    if (tick.nextSibling) {
      furnished(wording, { class: "option" }, [control]);
      while (tick.nextSibling && !tick.nextSibling.matches?.(".tick")) wording.append(tick.nextSibling);
      tick.after(wording);
    } else {
      const beside = tick.parentElement.nextElementSibling;
      beside.append(furnished(wording, {}, [...beside.childNodes]));
      tick.after(control);
    }
    if (!this.several) clearable(control);
    return control;
  }

  get value() {
    const ticked = this.controls.filter(control => control.checked).map(control => control.value);
    return this.several && ticked.length ? ticked : (ticked[0] ?? "");
  }

  set value(ticked) {
    for (const control of this.controls) control.checked = [ticked].flat().includes(control.value);
  }
}

function changed(control) {
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

// A circle that is filled is emptied by a second click, or by Delete.
function clearable(radio) {
  let wasChecked = false;
  const clear = () => {
    radio.checked = false;
    changed(radio);
  };
  radio.addEventListener("pointerdown", () => (wasChecked = radio.checked));
  radio.addEventListener("click", () => {
    if (wasChecked) clear();
    wasChecked = false;
  });
  radio.addEventListener("keydown", event => ["Delete", "Backspace"].includes(event.key) && clear());
}

function shortEntry(tag) {
  const literal = { spellcheck: false, autocapitalize: "off", autocorrect: "off", enterkeyhint: "next" };
  return make(tag, tag === "textarea" ? { rows: 1, ...literal } : literal);
}

// The control takes over the label of what is printed.
function fieldIn(printed, name, control, label = printed.getAttribute("aria-label")) {
  printed.removeAttribute("role");
  printed.removeAttribute("aria-label");
  printed.append(control);
  return new TextField(name, label, control, printed);
}

// One without a name is only for working.
function blankField(blank, number) {
  const control = shortEntry(blank.matches(".short-blank") ? "input" : "textarea");
  control.value = blank.textContent;
  blank.replaceChildren(make("span", { class: "as-printed" }, blank.textContent || "\xa0"));
  return fieldIn(blank, blank.dataset.name || `working ${number}`, control);
}

function roomField(room, number) {
  if (room.dataset.name) return fieldIn(room, room.dataset.name, make("textarea"));
  return fieldIn(room, `room ${number}`, make("textarea", { placeholder: words.scratch }), words.scratch);
}

function tickFields(sheet) {
  const ticks = all(sheet, ".tick");
  const names = new Set(ticks.map(tick => tick.dataset.name));
  return [...names].map(name => new TickField(name, ticks.filter(tick => tick.dataset.name === name)));
}

// Enter goes on to the next field, except in a room.
function moveOn(event, sheet) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[enterkeyhint]")) return;
  event.preventDefault();
  const controls = all(sheet, ".entry, .choice");
  const next = controls[controls.indexOf(event.target) + 1];
  if (next) next.focus();
  else changed(event.target);
}

// Stores what is typed in a field, and gives it `catchUp`, which takes over what another tab has stored since.
function keepIn(store, field, notKept) {
  let seen;
  const stored = () => JSON.stringify(store.get(field.name));
  field.catchUp = () => {
    if (stored() === seen) return;
    seen = stored();
    field.value = JSON.parse(seen) ?? field.initial;
    field.showCrosses?.();
  };
  const keep = () => {
    if (!store.set(field.name, field.value === field.initial ? null : field.value)) notKept();
    seen = stored();
  };
  field.catchUp();
  for (const control of field.controls) control.addEventListener("input", keep);
}

// All the fields of a sheet by name, with the entries that they had before. `form` is from runner/documents/fillable.py.
function fillable(sheet, form, notKept) {
  const made = [
    ...all(sheet, ".blank").map(blankField),
    ...tickFields(sheet),
    ...all(sheet, ".room[data-name], .together > .room").map(roomField),
    ...figureFields(sheet, form.nodes),
  ];
  made.push(...form.crossings.flatMap(crossing => crossable(sheet, crossing, made)));
  const labels = new Map(form.labels);
  const store = new Store(form.title, form.variant);
  for (const field of made) {
    field.label = labels.get(field.name) ?? field.label;
    keepIn(store, field, notKept);
  }
  for (const heading of all(sheet, ".together > :is(h2, h3):first-child")) {
    furnished(heading.parentElement, { role: "group", "aria-label": heading.textContent }, []);
  }
  sheet.addEventListener("keydown", event => moveOn(event, sheet));
  addEventListener("resize", () => made.forEach(field => field.fit?.()));
  return new Map(made.map(field => [field.name, field]));
}

function clearAll(fields) {
  for (const field of fields.values()) {
    if (field.value === field.initial) continue;
    field.value = field.initial;
    field.controls[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
}
