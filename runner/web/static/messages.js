// The three ways to tell a grader something. All take text, never markup.
const SECONDS_SHOWN = 5;
let fading;

/** A passing word, such as "Saved". */
export function say(text) {
  const line = document.getElementById("said");
  line.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (line.textContent = ""), SECONDS_SHOWN * 1000);
}

/** Something that was not saved. It stays, on every screen, until it is dismissed. */
export function notice(text) {
  const line = document.createElement("p");
  const dismiss = document.createElement("button");
  const key = document.createElement("kbd");
  key.textContent = "Alt+X";
  dismiss.className = "key";
  dismiss.dataset.key = "Alt+X";
  dismiss.append(key, " Dismiss");
  dismiss.addEventListener("click", () => line.remove());
  line.append(text, dismiss);
  document.getElementById("notices").append(line);
}

/** Shown for as long as the server does not answer. An empty text hides it. */
export function banner(text) {
  const line = document.getElementById("gone");
  if (line.textContent !== text) line.textContent = text;
  line.hidden = !text;
}
