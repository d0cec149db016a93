// One written answer: ticking the rubric, comments, and changing the rubric.
import { openForm } from "./forms.js";
import { notice, say } from "./messages.js";
import { decide } from "./saving.js";
import { actions, all, here, isLoaded, one, screen, show, showPages, whileWaiting } from "./screens.js";

export function startWritten() {
  const form = one("#grade");
  const { points, comment, none } = form.elements;
  const lines = all("[name=lines]", form);
  const outOf = Number(form.dataset.outOf);
  const draft = `workings draft ${document.body.dataset.owner} ${form.dataset.blank} ${form.dataset.copies.split(" ")[0]}`;
  const entered = () => JSON.stringify([...new FormData(form)]);
  const asGraded = entered();
  const isTicked = () => none?.checked || lines.some(line => line.checked);
  const worth = line => Number(line.dataset.points);
  const onlyDeducts = lines.some(line => worth(line) < 0) && !lines.some(line => worth(line) > 0);

  /** The sum stands in the field for points until other points are typed. */
  function showSum() {
    const sum = lines
      .filter(line => line.checked)
      .reduce((total, line) => total + worth(line), onlyDeducts ? outOf : 0);
    points.placeholder = isTicked() ? Number(Math.max(0, Math.min(sum, outOf)).toFixed(2)) : "";
  }

  function changed({ target }) {
    if (target === points || target === none) for (const line of lines) line.checked = false;
    if (none && (target === points || lines.includes(target))) none.checked = false;
    if (target === none || lines.includes(target)) points.value = "";
    one(".fault", form).textContent = "";
    sessionStorage.setItem(draft, entered());
    showSum();
  }

  const kept = JSON.parse(sessionStorage.getItem(draft));
  for (const input of kept ? all("input", form) : []) {
    const own = kept.filter(([name]) => name === input.name).map(([, value]) => value);
    if (input.type === "checkbox") input.checked = own.includes(input.value);
    else input.value = own[0];
  }
  showSum();
  points.select();
  if (lines.length) one("main").focus();
  form.addEventListener("input", changed);
  form.addEventListener("submit", event => event.preventDefault());
  for (const input of lines.length ? [points, comment] : [comment]) {
    input.dataset.escapes = ""; // Esc leaves the field, and not the screen
    input.addEventListener("keydown", event => event.key === "Escape" && (lines.length ? one("main") : points).focus());
  }

  actions.save = async () => {
    if ("graded" in form.dataset && entered() === asGraded) return show(screen().dataset.onward);
    if (!isLoaded(one(".script"))) return say("The scan has not arrived yet.");
    if (!isTicked() && !points.value.trim()) {
      (lines.length ? one("main") : points).focus();
      one(".fault", form).textContent = lines.length
        ? "Tick a line first, or 0 for none of them."
        : "Type the points first.";
      return;
    }
    const data = new FormData(form);
    const comments = [...data.getAll("comments"), comment.value.trim()].filter(Boolean);
    const copies = form.dataset.copies.split(" ").map(Number);
    const reply = await whileWaiting(
      decide({
        does: "grade",
        blank: form.dataset.blank,
        copies,
        lines: data.getAll("lines"),
        points: points.value,
        comments,
      }),
    );
    if (!reply.ok && !reply.isClash) return (one(".fault", form).textContent = reply.said);
    sessionStorage.removeItem(draft);
    (reply.ok ? say : notice)(reply.said);
    await show(reply.ok ? screen().dataset.onward : here());
  };
  actions.full = () => {
    for (const line of lines) line.checked = worth(line) > 0;
    const addsUp = onlyDeducts || lines.reduce((total, line) => total + Math.max(worth(line), 0), 0) >= outOf;
    if (!addsUp) points.value = Math.ceil(outOf * 1000) / 1000; // the server rounds it down to the full points
    if (onlyDeducts) none.checked = true;
    changed({ target: !addsUp ? points : onlyDeducts ? none : lines[0] });
  };
  actions.points = () => {
    points.focus();
    points.select();
  };
  actions.comment = () => comment.focus();
  actions.problem = () => one("#problem").toggleAttribute("open");
  actions.showPage = () => showPages(screen());
  actions.chooseLine = () => {
    const buttons = all("[data-line]");
    buttons[(buttons.indexOf(document.activeElement) + 1) % buttons.length].focus();
    say("E goes to the next line, and Enter edits it.");
  };
  actions.editLine = ({ dataset: { line = "", points = "", text = "" } }) => {
    one("#rubric [name=remove]").hidden = !line;
    openForm("rubric", { line, points, text });
  };
}
