// Adds zooming, stepping and a sign on what scrolls. Without this script, and in print, the page shows everything.
(words => {
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const add = (parent, tag, text, action) => {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    if (action) element.addEventListener("click", action);
    return element;
  };
  const controls = (parent, name) => {
    const bar = document.createElement("div");
    bar.className = "controls " + name;
    parent.prepend(bar);
    return bar;
  };

  // The steps and the scroll are kept in the tab's history, so they outlast a reload.
  const kept = { steps: [], ...history.state };
  const keep = () => history.replaceState({ ...history.state, steps: kept.steps, scroll: scrollY }, "");

  const zoomable = figure => {
    const view = figure.querySelector(".sheets");
    const widest = all(view, "svg").reduce((a, b) => (b.viewBox.baseVal.width > a.viewBox.baseVal.width ? b : a));
    const natural = (widest.viewBox.baseVal.width * 4) / 3;
    const size = () => widest.getBoundingClientRect().width / natural;
    const least = () => Math.min(view.clientWidth / natural, 0.7);
    const most = 3.5;
    const bar = controls(figure, "zoom");
    const refresh = () => {
      bar.style.display = natural > 650 || natural * 0.7 > view.clientWidth ? "" : "none";
      out.setAttribute("aria-disabled", size() < least() + 0.01);
      into.setAttribute("aria-disabled", size() > most - 0.01);
    };
    const zoom = factor => () => {
      figure.style.setProperty("--zoom", Math.max(least(), Math.min(size() * factor, most)));
      figure.classList.add("zoomed");
      refresh();
    };
    const out = add(bar, "button", words.zoomOut, zoom(1 / 1.4));
    const into = add(bar, "button", words.zoomIn, zoom(1.4));
    addEventListener("resize", refresh);
    refresh();
  };

  // A table or a formula that scrolls says so, and can then be scrolled by keyboard too.
  const markWide = () => {
    const views = all(document, ".scroll:not(.sheets)");
    const wide = views.map(view => view.scrollWidth > view.clientWidth + 1);
    views.forEach((view, i) => {
      for (const [name, value] of [["data-wider", words.wider], ["tabindex", 0]]) {
        if (wide[i]) view.setAttribute(name, value);
        else view.removeAttribute(name);
      }
    });
  };

  // What follows a run, up to the next question.
  const endingOf = stepper => {
    const parts = [];
    const question = "[id^=part-]";
    for (let part = stepper.nextElementSibling; part; part = part.nextElementSibling) {
      if (part.matches(question) || part.querySelector(question)) break;
      parts.push(part);
    }
    return parts;
  };

  // Each run has its `ending`, which is hidden while the run is `unfinished`, and can `finish`.
  const runs = new Map();
  const showEndings = () => {
    const hidden = new Set([...runs.values()].flatMap(run => (run.unfinished() ? run.ending : [])));
    for (const run of runs.values()) for (const part of run.ending) part.classList.toggle("to-come", hidden.has(part));
    dispatchEvent(new Event("resize")); // what has just appeared can now measure itself
  };

  const steppable = (stepper, number) => {
    const steps = all(stepper, ".step");
    const frames = all(stepper, ".frame");
    const figure = stepper.querySelector(".view > figure:not(.frame)");
    const nodes = figure ? all(figure, "[data-node]") : [];
    const looks = all(stepper, "[data-from], [data-until]").map(look => [look, look.getAttribute("display")]);
    const known = new Map(steps.flatMap((step, i) => step.dataset.reveals.split(" ").map(key => [key, i])).reverse());
    const firstStep = node => known.get(node.dataset.node) ?? Number(node.querySelector(":scope > [data-from]")?.dataset.from ?? 0);
    const appearances = new Map(nodes.map(node => [node.dataset.node, firstStep(node)]));
    const waiting = figure ? all(figure, "[data-with]") : [];
    const ending = endingOf(stepper);
    let at = 0;
    let mode = "stepping"; // or "listed" for all the steps, or "brief" for the run as it is printed

    const showLooks = stepping => {
      for (const [look, final] of looks) {
        const now = (look.dataset.from ?? 0) <= at && at < (look.dataset.until ?? Infinity);
        look.setAttribute("display", stepping ? (now ? "inline" : "none") : (final ?? "inline"));
      }
    };
    const showNodes = () => {
      for (const node of nodes) {
        node.classList.toggle("current", node.dataset.node === steps[at].dataset.at);
        node.classList.toggle("later", known.get(node.dataset.node) > at);
      }
      for (const part of waiting) part.classList.toggle("later", JSON.parse(part.dataset.with).every(key => appearances.get(key) > at));
    };
    const showFrame = () => {
      const shown = frames.findLast(frame => (figure ? +frame.dataset.step === at : +frame.dataset.step <= at));
      for (const frame of frames) frame.classList.toggle("current", frame === shown);
      stepper.classList.toggle("framed", Boolean(shown));
    };
    const centre = () => {
      const shape = figure && all(figure, "[data-node].current .shape").find(each => each.getBoundingClientRect().width);
      if (!shape) return;
      const view = figure.querySelector(".sheets");
      const a = shape.getBoundingClientRect(), b = view.getBoundingClientRect();
      view.scrollBy((a.left + a.right - b.left - b.right) / 2, (a.top + a.bottom - b.top - b.bottom) / 2);
    };
    const unfinished = () => mode === "stepping" && at < steps.length - 1;
    const show = (to, how = "stepping") => {
      at = Math.max(0, Math.min(to, steps.length - 1));
      mode = how;
      kept.steps[number] = [at, mode];
      const stepping = mode === "stepping";
      stepper.classList.toggle("stepping", stepping);
      stepper.classList.toggle("listed", mode === "listed");
      steps.forEach((step, i) => step.classList.toggle("current", i === at));
      showNodes();
      showLooks(stepping);
      showFrame();
      previous.setAttribute("aria-disabled", stepping && at === 0);
      next.setAttribute("aria-disabled", stepping && at === steps.length - 1);
      status.textContent = stepping ? words.step.replace("{step}", at + 1).replace("{steps}", steps.length) : "";
      toggle.textContent = stepping ? words.all : words.one;
      brief.textContent = mode === "brief" ? words.all : words.brief;
      brief.hidden = stepping || !stepper.querySelector(".printed table");
      skipping.hidden = !unfinished() || !ending.length;
    };
    const go = (to, how) => {
      show(to, how);
      showEndings();
      if (mode === "stepping") centre();
    };
    const skip = () => {
      for (const part of ending) runs.get(part)?.finish();
      go(steps.length);
      stepper.focus({ preventScroll: true });
      ending.find(part => part.matches(".result"))?.scrollIntoView({ block: "nearest" });
    };

    const bar = controls(stepper.querySelector(".steps"), "stepping-controls");
    const previous = add(bar, "button", words.previous, () => go(at - 1));
    const next = add(bar, "button", words.next, () => go(at + 1));
    const status = add(bar, "span", "");
    const toggle = add(bar, "button", "", () => go(at, mode === "stepping" ? "listed" : "stepping"));
    const brief = add(bar, "button", "", () => go(at, mode === "brief" ? "listed" : "brief"));
    const skipping = Object.assign(add(bar.parentElement, "div", ""), { className: "controls" });
    add(skipping, "button", words.ending, skip);
    status.setAttribute("role", "status");
    stepper.tabIndex = 0;
    stepper.setAttribute("role", "group");
    stepper.setAttribute("aria-label", words.keys);
    stepper.addEventListener("click", keep);
    stepper.addEventListener("keyup", keep);
    stepper.addEventListener("keydown", event => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: steps.length }[event.key];
      if (to === undefined || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("[data-wider]")) return;
      event.preventDefault();
      go(to);
    });
    addEventListener("beforeprint", () => showLooks(false));
    addEventListener("afterprint", () => showLooks(mode === "stepping"));
    runs.set(stepper, { ending, unfinished, finish: () => show(steps.length, mode) });
    show(...(kept.steps[number] ?? [0]));
    centre();
  };

  all(document, ".stepper").forEach(steppable);
  all(document, "figure:not(.frame)").forEach(zoomable);
  addEventListener("resize", markWide);
  showEndings();
  if (kept.scroll) scrollTo(0, kept.scroll);
  addEventListener("scrollend", keep);
})(WORDS);
