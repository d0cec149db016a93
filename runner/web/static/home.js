// Home keeps itself up to date, and the arrows go through its links.
import { all, isWaiting, refresh, screen } from "./screens.js";

const SECONDS_BETWEEN = 10;

export function startHome() {
  const home = screen();
  home.addEventListener("keydown", event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const links = all("[data-row]");
    links[Math.max(links.indexOf(document.activeElement) + step, 0)]?.focus();
  });
  const update = async () => {
    if (!home.isConnected) return;
    if (!document.hidden && !isWaiting() && !document.activeElement.closest("[data-live]")) await refresh();
    setTimeout(update, SECONDS_BETWEEN * 1000);
  };
  setTimeout(update, SECONDS_BETWEEN * 1000);
}
