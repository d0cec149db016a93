// Finding a student by typing. The field's `data-filter` names the list, whose items have `data-words`.
import { actions, one, show } from "./screens.js";

/** In lower case and without accents, so that "zoe" finds Zoë. */
const plain = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function startPicker() {
  const input = one("[data-filter]");
  if (!input) return;
  const items = [...document.getElementById(input.dataset.filter).children];
  const words = new Map(items.map(item => [item, plain(item.dataset.words)]));
  let fitting, chosen;

  function choose(item) {
    chosen?.removeAttribute("aria-selected");
    chosen = item;
    chosen?.setAttribute("aria-selected", "true");
    chosen?.scrollIntoView({ block: "nearest" });
  }

  function filter() {
    const typed = plain(input.value.trim());
    const exact = items.filter(item => typed && plain(item.dataset.value) === typed);
    fitting = exact.length
      ? exact
      : items.filter(item => typed.split(/\s+/).every(word => words.get(item).includes(word)));
    fitting = fitting.slice(0, Number(input.dataset.most ?? Infinity));
    const shown = new Set(fitting);
    for (const item of items) item.hidden = !shown.has(item);
    if (input.form && !typed) choose(fitting.find(item => "likely" in item.dataset));
    else choose("takesNew" in input.dataset ? exact[0] : fitting[0]);
  }

  input.addEventListener("input", filter);
  input.addEventListener("keydown", event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(fitting[fitting.indexOf(chosen) + step] ?? chosen);
  });
  for (const item of items) item.addEventListener("click", () => choose(item));
  input.form?.addEventListener("formdata", ({ formData }) => chosen && formData.set(input.name, chosen.dataset.value));
  actions.openChosen = () => chosen?.dataset.href && show(chosen.dataset.href, "pushState");
  filter();
}
