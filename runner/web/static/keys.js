// A key clicks the element whose `data-key` names it, so every shortcut is on the screen and works by touch too.
import { isWaiting } from "./screens.js";

/** Such as "Ctrl+Z", "Shift+Enter" or "=". Digits go by their place, since some keyboards need Shift for them. */
export function keyName(event) {
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const isShiftedDigit = digit && event.key !== digit && event.shiftKey && !isPrintedShortcut(event);
  const letter = event.altKey && /^Key(\w)$/.exec(event.code)?.[1]; // on a Mac, Alt makes another character
  const key = isShiftedDigit
    ? digit
    : letter || (event.key === " " ? "Space" : event.key.length > 1 ? event.key : event.key.toUpperCase());
  const isCommand = event.ctrlKey || event.metaKey;
  const isShifted = isShiftedDigit || (event.shiftKey && (key.length > 1 || isCommand));
  return `${isCommand ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${isShifted ? "Shift+" : ""}${key}`;
}

const isPrintedShortcut = event => "=/".includes(event.key);

/** Whether a card's field is as it was when the cursor came: typing replaces it, and the arrows leave it. */
export const isUntouched = field => field.readOnly || field.selectionEnd - field.selectionStart === field.value.length;

/** Whether the key has its own use where the cursor is. */
function isForTarget(event, name) {
  const target = event.target;
  const isCharacter = event.key.length === 1 && !/Ctrl|Alt/.test(name);
  if (name === "Escape") return target.matches("[data-escapes]");
  if (target.matches("a, button, summary, [type=file]")) return name === "Enter" || name === "Space";
  if (target.matches("[type=checkbox], [type=radio]")) return name === "Space";
  if (target.matches(".entry")) return isCharacter && !isUntouched(target);
  if (target.matches("#grade [name=points]")) return isCharacter && !/^([A-Z]|Space|Shift\+\d)$/.test(name);
  const undoesTyping = /^Ctrl.*[YZ]$/.test(name) && target.matches("input") && target.value !== target.defaultValue;
  return undoesTyping || (isCharacter && target.matches("input, select"));
}

addEventListener(
  "keydown",
  event => {
    if (!event.key || event.isComposing || event.getModifierState("AltGraph")) return;
    const name = keyName(event);
    if (isWaiting() && !/^(Ctrl|Alt|F\d)/.test(name)) event.preventDefault();
    if (isWaiting() || (event.repeat && /Enter|=/.test(name))) {
      if (event.repeat) event.preventDefault();
      return event.stopPropagation();
    }
    if (isForTarget(event, name)) return;
    const dialog = document.querySelector("dialog[open]");
    const named = [...(dialog ?? document).querySelectorAll("[data-key]")].filter(
      each => each.closest("dialog") === dialog && !each.hidden,
    );
    const shortcut = named.find(each => each.dataset.key.split(" ").includes(name));
    if (!shortcut) return;
    event.preventDefault();
    event.stopPropagation();
    shortcut.click();
  },
  true,
);
