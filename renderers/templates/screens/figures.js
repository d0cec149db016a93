// Fields in a tree's nodes, and crosses on its branches. They are part of the drawing, so they zoom with it.

const ENTRY_HEIGHT = 20;
const WIDEST_IN_A_SYMBOL = 38;

// A point of a shape, in the coordinates of its whole drawing.
function placed(shape, x, y) {
  const matrix = shape.ownerSVGElement.getScreenCTM().inverse().multiply(shape.getScreenCTM());
  return new DOMPoint(x, y).matrixTransform(matrix);
}

// In the order of `labels`, which the Tab key then follows. A node that is drawn twice has its field in the first.
function figureFields(sheet, labels) {
  const outlines = all(sheet, "[data-blank]");
  const shapes = new Map(outlines.map(shape => [shape.dataset.blank, shape]).reverse());
  const drawn = labels.filter(([name]) => shapes.has(name));
  const places = drawn.map(([name]) => [boxOf(shapes.get(name)), cornerOf(shapes.get(name))]);
  return drawn.map(([name, label], i) => {
    const [box, corner] = places[i];
    const control = shortEntry("input");
    const home = draw("g", { class: "in-node" }, draw("foreignObject", box, control));
    const drawing = shapes.get(name).ownerSVGElement;
    drawing.setAttribute("role", "group");
    drawing.append(home);
    control.style.setProperty("--room", `${box.width}px`);
    for (const shape of outlines) if (shape.dataset.blank === name) shape.addEventListener("click", () => control.focus());
    return Object.assign(new TextField(name, label, control, home), { corner });
  });
}

function boxOf(shape) {
  const outline = shape.getBBox();
  const width = shape.dataset.middle ? Math.min(outline.width, WIDEST_IN_A_SYMBOL) : outline.width;
  const centre = placed(shape, outline.width / 2, Number(shape.dataset.middle ?? outline.height / 2));
  return { x: centre.x - width / 2, y: centre.y - ENTRY_HEIGHT / 2, width, height: ENTRY_HEIGHT };
}

// Where a verdict can stand. A triangle leaves room on the side away from its entry.
function cornerOf(shape) {
  const { width, height } = shape.getBBox();
  const middle = Number(shape.dataset.middle ?? height / 2);
  return middle === height / 2 ? placed(shape, width, 2) : placed(shape, width - 6, height - middle + 4);
}

// A click on a branch writes its name in the blank for the cuts, which is also the way by keyboard.
// If the form has no such blank, the crosses are only for the student, and this gives the field that keeps them.
function crossable(sheet, { name, beside, titles }, fields) {
  const printed = fields.find(field => field.name === name);
  const field = printed ?? new TextField(name, "", make("input"), null);
  const names = new Names([...titles.map(([key, title]) => [title, key]), ...titles.map(([key]) => [key, key])]);
  const usable = new Map(titles.filter(([key, title]) => names.meant(title) === key));
  const typed = () => withoutClosing(normalised(field.value));
  const nodesIn = text => unlessNoValue([text], () => belowBranches(new ListReader(names, true, "").chains(text), text));
  const crossed = () => (typed().startsWith("(") ? nodesIn(typed()) : piecesOf(typed(), COMMAS).flatMap(nodesIn));
  const toggle = key => {
    const before = crossed().filter(each => each !== words.none);
    const after = before.includes(key) ? before.filter(each => each !== key) : [...before, key];
    field.value = after.map(each => usable.get(each) ?? each).join(", ");
    changed(field.control);
  };
  const figure = all(sheet, "[data-blank]").find(shape => shape.dataset.blank === beside).closest("figure");
  const crosses = all(figure, "[data-node] > path:first-child").map(edge => {
    const key = edge.parentElement.dataset.node;
    const cross = crossOn(edge);
    cross.addEventListener("click", () => toggle(key));
    return [key, cross];
  });
  field.showCrosses = () => {
    const keys = crossed();
    for (const [key, cross] of crosses) cross.classList.toggle("crossed", keys.includes(key));
  };
  field.control.addEventListener("input", field.showCrosses);
  return printed ? [] : [field];
}

// A ring shows where the cross goes, and the whole branch takes the click. Of a bent one, that is the part after the
// last bend, since its siblings share the rest.
function crossOn(edge) {
  const path = edge.getAttribute("d");
  const length = edge.getTotalLength();
  const bent = path.match(/[a-z]/gi).length > 1;
  const { x, y } = edge.getPointAtLength(bent ? Math.max(length - 7, length / 2) : 0.65 * length);
  const lastBend = path.match(/([-\d.]+)(?:,[-\d.]+)?(?:V[-\d.]+)?H[-\d.]+$/);
  const own = bent ? `M${lastBend[1]},${y}${path.slice(path.lastIndexOf("H"))}` : path;
  const at = { transform: `translate(${x} ${y})` };
  const cross = draw(
    "g",
    { class: "cross", "aria-hidden": true },
    draw("path", { class: "reach", d: own }),
    draw("circle", { class: "reach", r: 4, ...at }),
    draw("circle", { class: "ring", r: 3, ...at }),
    draw("path", { class: "strokes", d: "M-4,-4l8,8m0,-8l-8,8", ...at }),
  );
  edge.parentElement.append(cross);
  return cross;
}
