// Blanks that a grader reads: the cards of a wall, and the rows of one student.
// A card's `data-state` is "open" while it waits, "saving", "saved", or "settled" if it never waited on this screen.
import { isUntouched, keyName } from "./keys.js";
import { notice, say } from "./messages.js";
import { decide } from "./saving.js";
import { actions, all, one } from "./screens.js";

const SIGNS = { right: "✓", follows: "(✓)", wrong: "✗", blank: "✗", graded: "•" };
const NOT_UNDERSTOOD =
  "The marker does not understand it. Correct it, or press Enter for wrong, or Alt+Enter for right.";

const called = verdict => (verdict === "blank" ? "empty" : verdict);
export const field = card => one(".entry", card);
export const isOpen = card => card.dataset.state === "open";
export const isChanged = card => field(card).value !== field(card).defaultValue;
/** Whether it needs a decision of its own, and so is never accepted along with others. */
export const standsAlone = card => ["unread", "doubt", "clash", "prose"].some(flag => flag in card.dataset);
const ticks = card => all(".ticks button", card);
const ticked = card => ticks(card).filter(tick => tick.ariaPressed === "true");

function setTicks(card, isTicked) {
  for (const tick of ticks(card)) tick.ariaPressed = isTicked(tick);
  field(card).value = ticked(card)
    .map(tick => tick.dataset.label)
    .join(", ");
}

function toggle(card, chosen) {
  const was = ticked(card);
  setTicks(card, tick =>
    tick === chosen
      ? !was.includes(tick) || (was.length > 1 && !("several" in card.dataset))
      : was.includes(tick) && "several" in card.dataset,
  );
  field(card).dispatchEvent(new Event("input", { bubbles: true }));
}

function transcription(card, verdict) {
  const names = ticked(card).map(tick => tick.value);
  const entry = names.length > 1 ? names : (names[0] ?? field(card).value);
  return {
    copy: Number(card.dataset.copy),
    blank: card.dataset.blank,
    entry,
    verdict,
    seen: Number(card.dataset.seen ?? 0),
  };
}

function reopen(card, note, flag) {
  card.dataset.state = "open";
  if (flag) card.dataset[flag] = "";
  one(".note", card).textContent = note;
}

function showOutcome(card, { verdict, said }, seen) {
  if (verdict === "unread") return reopen(card, NOT_UNDERSTOOD, "unread");
  if (verdict === "clash") return showClash(card, said, seen);
  card.dataset.state = "saved";
  const place = one(".under .verdict", card);
  if (place)
    Object.assign(place, {
      className: `verdict is-${verdict}`,
      textContent: `${SIGNS[verdict]} ${called(verdict)}`,
      title: said,
    });
}

function showClash(card, said, seen) {
  card.dataset.seen = seen;
  reopen(card, `${said} Enter puts yours in its place.`, "clash");
}

/**
 * Makes the screen's cards work. `layout` says what differs between screens:
 * `together(card)` gives the cards that Enter accepts, and `rest(card)` those that Shift+Enter does;
 * `moved(card)` and `saved()` are told what has happened.
 */
export function startCards(layout) {
  const cards = all("[data-card]");
  const savedTicks = new Map(cards.map(card => [card, ticked(card)]));
  let current;

  function moveTo(card) {
    if (!card) return;
    current = card;
    field(card).focus({ preventScroll: true });
    field(card).select();
    card.scrollIntoView({ block: "nearest" });
    light();
    layout.moved?.(card);
  }

  function light() {
    const together = isChanged(current) ? [] : layout.together(current);
    for (const card of cards) {
      card.classList.toggle("current", card === current);
      card.classList.toggle("together", together.includes(card));
    }
  }

  async function save(chosen, verdict = "") {
    for (const card of chosen) {
      card.dataset.state = "saving";
      for (const flag of ["unread", "doubt", "clash", "fromKey"]) delete card.dataset[flag];
      field(card).defaultValue = field(card).value;
      savedTicks.set(card, ticked(card));
      one(".note", card).textContent = "";
    }
    const [first] = chosen;
    const isProse = "prose" in first.dataset;
    const reply = await decide(
      isProse
        ? {
            does: "grade",
            copies: [Number(first.dataset.copy)],
            blank: first.dataset.blank,
            points: field(first).value,
            ...(first.dataset.seen && { seen: Number(first.dataset.seen) }),
          }
        : { does: "read", cards: chosen.map(card => transcription(card, verdict)) },
    );
    chosen.forEach((card, at) => {
      if (reply.isClash) showClash(card, reply.said, reply.seen);
      else if (!reply.ok) reopen(card, reply.said);
      else showOutcome(card, reply.cards[at] ?? { verdict: "graded" }, reply.seen);
    });
    if (!first.isConnected)
      return (reply.ok ? reply.cards.filter(card => card.verdict === "clash") : [reply]).forEach(each =>
        notice(each.said),
      );
    if (reply.ok) say(summary(reply));
    if (!isOpen(current) && !isChanged(current) && !one("dialog[open]")) moveTo(chosen.find(isOpen));
    layout.saved();
  }

  /** Saves those that wait or were changed, and goes on to the first that is still to be looked at. */
  function accept(chosen, verdict) {
    const news = chosen.filter(
      card => (isOpen(card) || isChanged(card)) && !("prose" in card.dataset && !field(card).value.trim()),
    );
    if (news.length) save(news, verdict);
    for (const card of chosen) card.classList.add("passed");
    moveTo(layout.next(current));
    light();
    if (!news.length) layout.saved();
  }

  const judged = verdict => ("unread" in current.dataset && !isChanged(current) ? verdict : "");
  actions.accept = () => accept(isChanged(current) ? [current] : layout.together(current), judged("wrong"));
  actions.acceptAll = () => accept([...new Set([...(isChanged(current) ? [current] : []), ...layout.rest(current)])]);
  actions.takeKey = () => {
    if ("prose" in current.dataset) return;
    setTicks(current, tick => "isKey" in tick.dataset);
    if (!ticked(current).length) field(current).value = current.dataset.answer;
    accept([current]);
  };
  const undo = actions.undo;
  actions.undo = () => {
    if (!isChanged(current)) return undo();
    setTicks(current, tick => savedTicks.get(current).includes(tick)); // only what was typed is taken back
    field(current).value = field(current).defaultValue;
    current.classList.remove("changed");
    moveTo(current);
  };
  actions.edit = () => field(current).setSelectionRange(field(current).value.length, field(current).value.length);
  actions.tick = tick => {
    moveTo(tick.closest("[data-card]"));
    toggle(current, tick);
  };

  for (const card of cards) {
    if ("unread" in card.dataset) one(".note", card).textContent = NOT_UNDERSTOOD;
    card.addEventListener("click", event => event.target.closest("input, a, button") || moveTo(card));
    field(card).addEventListener("focus", () => card === current || moveTo(card));
    field(card).addEventListener("input", () => {
      card.classList.toggle("changed", isChanged(card));
      light();
    });
    field(card).addEventListener("keydown", event => {
      const name = keyName(event);
      const tick =
        ticks(card).find((each, at) => name === `${at + 1}`) ??
        ticks(card).find(each => name.length === 1 && each.dataset.label.toUpperCase().startsWith(name));
      const isSideways = /^Arrow(Left|Right)$/.test(name);
      if (tick) toggle(card, tick);
      else if (name === "Alt+Enter" && judged("right")) accept([card], "right");
      else if (ticks(card).length && /^(Backspace|Delete)$/.test(name)) setTicks(card, () => false);
      else if (isSideways && isUntouched(field(card)))
        moveTo(cards[cards.indexOf(card) + (name === "ArrowLeft" ? -1 : 1)]);
      else if (/^Arrow(Up|Down)$/.test(name)) moveTo(nearest(cards, card, name === "ArrowUp" ? -1 : 1));
      else return;
      event.preventDefault();
    });
    // A correction counts when the cursor leaves it, as in a spreadsheet.
    field(card).addEventListener("blur", () =>
      queueMicrotask(() => {
        if (
          card.isConnected &&
          isChanged(card) &&
          document.hasFocus() &&
          !one("dialog[open]") &&
          !("prose" in card.dataset && !field(card).value.trim())
        )
          save([card]);
      }),
    );
  }

  return { cards, moveTo, light, current: () => current };
}

/** The card in the next row up or down. */
function nearest(cards, from, direction) {
  const { left, top } = from.getBoundingClientRect();
  const distance = card => {
    const box = card.getBoundingClientRect();
    return (box.top - top) * direction > 8 ? Math.abs(box.top - top) * 100 + Math.abs(box.left - left) : Infinity;
  };
  return cards.filter(card => distance(card) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

/** Such as "Saved 3 readings: 2 wrong, 1 follows." */
function summary({ said, cards }) {
  const verdicts = cards.map(card => called(card.verdict)).filter(verdict => verdict !== "clash");
  const counts = [...new Set(verdicts)].map(
    verdict => `${verdicts.filter(each => each === verdict).length} ${verdict}`,
  );
  if (cards.length === 1 && verdicts[0] !== "unread" && verdicts.length)
    return `Saved: ${verdicts[0]}.${cards[0].said && ` The question has ${cards[0].said}.`}`;
  return counts.length ? `${said.slice(0, -1)}: ${counts.join(", ")}.` : said;
}
