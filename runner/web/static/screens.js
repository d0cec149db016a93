// Going from screen to screen without leaving the page, so that nothing is lost when the server is gone.
import { allSaved, beginScreen, insist, reach } from "./saving.js";

/** What the buttons of this screen do, by their `data-act`. */
export const actions = {};
export const screen = () => document.getElementById("screen");
export const one = (selector, within = screen()) => within.querySelector(selector);
export const all = (selector, within = screen()) => [...within.querySelectorAll(selector)];
/** The address that shows this screen again. */
export const here = () => screen().dataset.here || location.href;
export const isWaiting = () => waits > 0;
let waits = 0;
let latest = 0;
let refreshes = 0;
let startScreen;

/** Keys do nothing until the promise is settled, since they would be meant for what is not yet shown. */
export async function whileWaiting(promise) {
  document.body.ariaBusy = ++waits > 0;
  try {
    return await promise;
  } finally {
    document.body.ariaBusy = --waits > 0;
  }
}

async function fetched(address) {
  const response = await reach(address);
  return [new DOMParser().parseFromString(await response.text(), "text/html"), response.url];
}

/** Shows a screen, once all that was decided is saved. */
export function show(address, inHistory = "replaceState") {
  const turn = ++latest;
  return whileWaiting(
    allSaved().then(async () => {
      const [page, url] = await insist(() => fetched(address));
      if (turn !== latest) return;
      if (!page.getElementById("screen")) return location.assign(url);
      screen().replaceWith(page.getElementById("screen"));
      document.title = page.title;
      history[inHistory](null, "", url);
      start();
    }),
  );
}

/** Brings the parts that are marked `data-live` up to date, and leaves what is being typed alone. */
export async function refresh() {
  const [shown, turn] = [screen(), ++refreshes];
  const [page] = await fetched(here()).catch(() => []);
  if (turn !== refreshes) return; // a later one may have been answered first
  for (const old of page && shown.isConnected ? all("[data-live]") : []) {
    const fresh = page.getElementById(old.id);
    if (fresh && !fresh.isEqualNode(old)) old.replaceWith(fresh);
  }
}

function start() {
  for (const name in actions) delete actions[name];
  beginScreen();
  (one("[autofocus]:not(dialog *)") ?? one("main")).focus({ preventScroll: true });
  startScreen();
}

export function startScreens(forEach) {
  startScreen = forEach;
  addEventListener("popstate", () => show(location.href));
  addEventListener("click", event => {
    const button = event.target.closest("[data-act]");
    const link = event.target.closest("a[href]:not([download], [target], .prompt *, .model *, #problem *)");
    if (button && !isWaiting()) actions[button.dataset.act]?.(button);
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      show(link.href, "pushState");
    }
  });
  // A tap on a shortcut leaves the cursor in its field.
  addEventListener("mousedown", event => event.target.closest("footer .key, .ticks button") && event.preventDefault());
  start();
}

/** Shows the pages that a card or an answer keeps in its template, with its blank in the middle. */
export function showPages(within) {
  const dialog = one("#page");
  one(".sheets", dialog).replaceChildren(one("template.pages", within).content.cloneNode(true));
  dialog.showModal();
  one(".outline", dialog)?.scrollIntoView({ block: "center" });
}

/** Whether every scan in an element has arrived, so that the grader can have seen it. */
export const isLoaded = element => all("img", element).every(image => image.complete && image.naturalWidth);
