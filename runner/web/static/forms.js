// Forms. One with `data-decision` is a decision. One with `data-preview` shows what it would do, and then does it.
import { notice, say } from "./messages.js";
import { decide, reach, replyOf } from "./saving.js";
import { all, here, one, screen, show, whileWaiting } from "./screens.js";

export function openForm(id, values = {}) {
  const dialog = document.getElementById(id);
  const form = one("form", dialog);
  form.reset();
  one(".fault", form).textContent = "";
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  dialog.showModal();
  document.activeElement.select?.();
}

export function startForms() {
  for (const form of all("form[data-decision], form[data-preview]")) {
    form.addEventListener("submit", event => {
      event.preventDefault();
      (form.dataset.decision ? sendDecision : preview)(form, new FormData(form, event.submitter));
    });
  }
  for (const form of all("form[data-preview]")) {
    showFields(form);
    form.addEventListener("input", () => showFields(form));
  }
}

async function sendDecision(form, data) {
  const reply = await whileWaiting(decide({ does: form.dataset.decision, ...Object.fromEntries(data) }));
  if (!reply.ok && !reply.isClash) return (one(".fault", form).textContent = reply.said);
  (reply.ok ? say : notice)(reply.said);
  await show(form.closest("dialog") ? here() : screen().dataset.onward);
}

/** A field with `data-for` belongs to just those choices. Any change takes the preview away. */
function showFields(form) {
  const chosen = new FormData(form).get("does") ?? form.elements.system.value;
  for (const label of all("[data-for]", form)) {
    label.hidden = label.control.disabled = !label.dataset.for.split(",").includes(chosen);
  }
  one(".preview", form).replaceChildren();
  one(".fault", form).textContent = "";
}

async function preview(form, body) {
  const gone = { said: "The server is gone. When it is back, look whether this was done, and try again if not." };
  say("Working…");
  const reply = await whileWaiting(
    reach(form.dataset.preview, { method: "POST", body })
      .then(replyOf)
      .catch(() => gone),
  );
  say(reply.ok ? reply.said : "");
  one(".fault", form).textContent = reply.ok ? "" : reply.said;
  if (reply.ok && body.has("confirmed")) await show(here());
  const place = one(".preview");
  place.innerHTML = reply.html ?? ""; // from the server's templates, which escape all text
  place.scrollIntoView({ block: "nearest" });
  one("button, a", place)?.focus();
}
