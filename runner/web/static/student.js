// One student's script: its rows are cards, and its pages follow the cursor.
import { isOpen, standsAlone, startCards } from "./cards.js";
import { openForm } from "./forms.js";
import { isSaving } from "./saving.js";
import { actions, all, one, refresh } from "./screens.js";

let lastPlace = {};

export function startStudent() {
  const script = startCards({
    together: card => [card],
    rest: card =>
      script.cards.filter(
        each => each.dataset.group === card.dataset.group && isOpen(each) && !standsAlone(each) && isVouchedFor(each),
      ),
    next(card) {
      const later = script.cards.slice(script.cards.indexOf(card) + 1);
      return later.find(isOpen) ?? script.cards.find(isOpen) ?? later[0];
    },
    moved: pointOut,
    async saved() {
      if (isSaving()) return;
      await refresh();
      if (script.current().isConnected) pointOut(script.current());
    },
  });
  const question = () => script.current().closest(".question");
  for (const does of ["regrade", "credit", "comment"]) {
    actions[does] = () => {
      one(`#${does} output`).textContent = question().dataset.label;
      openForm(does, { label: question().dataset.label });
    };
  }
  actions.rename = () => openForm("rename");
  actions.history = () => one("details", question()).toggleAttribute("open");
  const again = lastPlace.address === location.href && document.getElementById(lastPlace.row);
  script.moveTo(again || script.cards.find(isOpen) || script.cards[0]);
}

/** A blank that is empty for lack of a page or of a reading is not accepted along with others. */
const isVouchedFor = card => "fromKey" in card.dataset || one(".entry", card).value;

function pointOut(card) {
  lastPlace = { address: location.href, row: card.id };
  for (const sign of all(".sign")) {
    if (sign.classList.toggle("current", sign.dataset.for === card.dataset.blank)) {
      const pages = one("#pages");
      const [box, view] = [sign.getBoundingClientRect(), pages.getBoundingClientRect()];
      if (box.top < view.top + 30 || box.bottom > view.bottom - 60)
        pages.scrollTop += box.top - view.top - view.height / 3;
    }
  }
}
