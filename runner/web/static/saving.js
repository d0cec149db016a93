// Sending decisions. Each is kept in the browser's storage until the server has answered, and they go in order.
// The server knows a repeated one by its receipt, so sending it again is safe.
import { banner, notice, say } from "./messages.js";

const PREFIX = `workings desk ${document.body.dataset.owner} `;
const SECONDS = { retry: 1, watch: 5, idle: 600 };
const NO_DESK = [403, 502, 503, 504];
let screenName, count;
let queue = Promise.resolve();
let unsent = 0;

export const isSaving = () => unsent > 0;
export const allSaved = () => queue;

/** Decisions that are made on one screen do not clash with each other. */
export function beginScreen() {
  screenName = crypto.getRandomValues(new Uint32Array(2)).join("-");
  count = 0;
}

/** Resolves to the server's reply, with `ok` and `said`, however long the server is gone. */
export function decide(decision) {
  const seen = Number(document.getElementById("screen").dataset.seen);
  const request = { seen, ...decision, receipt: `${screenName}:${++count}` };
  const name = `${PREFIX}${Date.now()} ${String(count).padStart(6, "0")} ${screenName}`;
  localStorage.setItem(name, JSON.stringify(request));
  return send(name, request);
}

/** Sends what a page that was closed or reloaded could not. Returns how many decisions that is. */
export function sendLeftovers() {
  const names = Object.keys(localStorage)
    .filter(name => name.startsWith(PREFIX))
    .sort();
  for (const name of names) {
    send(name, JSON.parse(localStorage.getItem(name))).then(reply => {
      const clashes = (reply.cards ?? []).filter(card => card.verdict === "clash");
      for (const each of reply.ok ? clashes : [reply]) notice(each.said);
      if (reply.ok) say("Saved what was decided while the server was gone.");
    });
  }
  return names.length;
}

function send(name, request) {
  unsent++;
  return (queue = queue.then(async () => {
    const reply = await insist(async () => replyOf(await reach("decide", asJson(request))));
    localStorage.removeItem(name);
    unsent--;
    return reply;
  }));
}

const asJson = value => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(value),
});

export async function replyOf(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const reply = isJson ? await response.json() : { said: `The server refused it (${response.status}).` };
  return { ...reply, ok: response.ok, isClash: response.status === 409 };
}

/** As `fetch`, but it throws unless the desk itself answers, and keeps the banner true. */
export async function reach(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (response && !NO_DESK.includes(response.status)) {
    banner("");
    return response;
  }
  const kept = unsent === 1 ? "1 decision is" : `${unsent} decisions are`;
  const cause =
    response?.status === 403
      ? "This link no longer opens the desk. Ask for a new one."
      : "The server is gone. Start “workings grade” again.";
  banner(
    `${cause} ${unsent ? `${kept} kept in this browser, to be saved when it is back.` : "All that you decided is saved."}`,
  );
  throw new Error(cause);
}

/** Tries until it works. */
export async function insist(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch {
      await new Promise(resolve => setTimeout(resolve, SECONDS.retry * 1000));
    }
  }
}

/** Notices when the server goes or returns, and keeps what is dealt to this grader while they are at work. */
export function watchServer() {
  let used = Date.now();
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (used = Date.now()), true);
  const ask = async () => {
    await insist(() => reach("keep", asJson(Date.now() - used < SECONDS.idle * 1000)));
    setTimeout(ask, SECONDS.watch * 1000);
  };
  setTimeout(ask, SECONDS.watch * 1000);
}
