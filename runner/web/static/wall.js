// One blank across the class.
import { field, isOpen, standsAlone, startCards } from "./cards.js";
import { say } from "./messages.js";
import { isSaving } from "./saving.js";
import { actions, all, isLoaded, isWaiting, one, screen, show, showPages } from "./screens.js";

const isLeft = card => isOpen(card) || (card.dataset.state === "settled" && !card.classList.contains("passed"));

/** Nobody is to lose a mark on a crop that the grader could not see. */
function isInView(card) {
  const crop = one(".ink", card).getBoundingClientRect();
  const view = one("main").getBoundingClientRect();
  return crop.top >= view.top - 1 && field(card).getBoundingClientRect().bottom <= view.bottom + 1 && isLoaded(card);
}

/** Where the machine read nothing but has doubts, a slip of the finger must not make the blank empty. */
const goesWithOthers = card =>
  isLeft(card) && isInView(card) && !standsAlone(card) && (field(card).value || !isOpen(card));

export function startWall() {
  const wall = startCards({
    together(card) {
      if (!isLoaded(card)) return [];
      const alike = each => each.dataset.group === card.dataset.group && goesWithOthers(each);
      return goesWithOthers(card) ? all("[data-card]").filter(alike) : [card];
    },
    rest: () => wall.cards.filter(goesWithOthers),
    next(card) {
      const left = wall.cards.filter(isLeft);
      const next =
        left.find(each => each.dataset.group === card.dataset.group) ??
        left.find(each => wall.cards.indexOf(each) > wall.cards.indexOf(card)) ??
        left[0];
      if (next && !isInView(next)) next.scrollIntoView({ block: "start" });
      if (next === card && !isLoaded(card)) say("Its scan has not arrived yet.");
      return next;
    },
    saved() {
      if (!wall.cards.some(isLeft) && !isSaving() && !isWaiting()) show(screen().dataset.onward);
    },
  });
  actions.showPage = () => showPages(wall.current());
  wall.moveTo(wall.cards[0]);
  const main = one("main");
  const relight = () => wall.light();
  main.addEventListener("load", relight, true);
  main.addEventListener("scroll", relight);
  main.addEventListener(
    "error",
    ({ target }) => setTimeout(() => target.isConnected && (target.src += ""), 1000),
    true,
  );
}
