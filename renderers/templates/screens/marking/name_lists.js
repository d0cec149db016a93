// Lists of names as students type them. It mirrors runner/marking/name_lists.py, which explains items and chains.

const ARROWS = / ?[;\n→] ?/y;
const COMMAS_OR_ARROWS = / ?[,;\n→>] ?/y;
const ANY_GAP = / ?[,;\n→>&∧] ?| -{1,3} |(?<=[^ ,;\n→>=:])-{1,3} ?| /y;
const COMMAS = / ?[,;] ?/y;
const LINK = /[-→>]|\bto\b/;
const JOINING_WORDS = ["and", "to", "then"];
const HEADING = /^(?:path|route|open|closed|frontier|fringe|queue|stack|order|answer) ?[:=] ?/i;
const NUMBERING = /(?<![^ \n])[0-9]+\. /g;
const LETTERED = /^([fghd]|cost|depth)(?:\([^()]*\))? ?[=:]? ?(.+)$/;
const VALUE = "(?<value>(?:[fgh] ?= ?)?(?:-?[0-9][0-9./+=]*|∞|inf))";
const CLEAR_NOTATIONS = [
  pattern("")`^(?<name>.+?) ?[(\[{](?<value>[^()\[\]{}]+)[)\]}]$`,
  pattern("")`^[fgh]\((?<name>.+)\) ?= ?${VALUE}$`,
  pattern("")`^(?<name>.+?) ?[:=^] ?${VALUE}$`,
];
const OTHER_NOTATIONS = [
  pattern("")`^[(\[](?<name>.+?)[,;: ] ?${VALUE}[)\]]$`,
  pattern("")`^[(\[]${VALUE}[,;: ] ?(?<name>.+)[)\]]$`,
  pattern("")`^${VALUE} ?: ?(?<name>.+)$`,
  pattern("")`^(?<name>.*?[^\-0-9 ,;→>])(?: - |[\-_/ ]?)${VALUE}$`,
];
const LONGEST_ITEM = 200;
const MOST_WORDS = 12;
const LONGEST_BY_HAND = 2000;

class ListReader {
  constructor(names, knowsAll, measure) {
    Object.assign(this, { names, knowsAll, measure });
  }

  chains(typed) {
    const whole = this.item(typed);
    if (whole && !this.startsAList(typed)) return [[whole]];
    if (/^[↑↓←→ ,]+$/.test(typed)) return [...typed.replace(/[ ,]/g, "")].map(arrow => [this.one(arrow)]);
    const unnumbered = typed.startsWith("1. ") && this.names.meant("1") === null ? typed.replace(NUMBERING, "") : typed;
    const text = unwrapped(unnumbered.replace(HEADING, ""), OPENING).replace(/(?<=[)\]])(?=[([])/g, " ");
    const most = characters(text) <= LONGEST_BY_HAND ? MOST_WORDS : 1;
    let chains = unlessNoValue(null, () => this.split(text, ANY_GAP, most, false));
    for (const separator of [COMMAS_OR_ARROWS, ARROWS, ANY_GAP]) {
      chains ??= unlessNoValue(null, () => this.split(text, separator, 1, !this.knowsAll));
    }
    return chains ?? [[this.one(text)]];
  }

  one(text) {
    const found = this.item(text, !this.knowsAll);
    if (!found) throw new NoValue();
    return found;
  }

  item(text, orUnknown = false) {
    const alone = this.name(text, orUnknown);
    if (alone !== null) return { name: alone, number: null };
    if (characters(text) > LONGEST_ITEM || !/[0-9∞]|inf/.test(text)) return null;
    for (const notation of [...CLEAR_NOTATIONS, ...(this.measure || text.includes(" ") ? OTHER_NOTATIONS : [])]) {
      const found = notation.exec(text)?.groups;
      const name = found ? this.name(found.name, orUnknown) : null;
      if (name === null) continue;
      const isClear = this.measure ? CLEAR_NOTATIONS.includes(notation) : notation === CLEAR_NOTATIONS[0];
      if (isClear || this.names.meant(found.value) === null) {
        const item = unlessNoValue(null, () => ({ name, number: this.number(found.value) }));
        if (item) return item;
      }
    }
    return null;
  }

  name(text, orUnknown) {
    return this.names.meant(text) ?? (orUnknown && this.names.resembles(text) ? tight(text) : null);
  }

  number(text) {
    const parts = piecesOf(text.toLowerCase(), COMMAS);
    const lettered = parts.map(part => LETTERED.exec(part));
    if (lettered.includes(null) || !parts.length) {
      if (parts.length !== 1) throw new NoValue();
      return summed(parts[0]);
    }
    const numbers = new Map(lettered.map(([, letter, value]) => [letter, summed(value)]));
    return numbers.get(this.measure) ?? numbers.get("f") ?? null;
  }

  startsAList(text) {
    const pieces = piecesOf(text, COMMAS_OR_ARROWS);
    return pieces.length > 1 && !this.names.exact.has(text) && this.names.meant(pieces[0]) !== null;
  }

  split(text, separator, most, orUnknown) {
    const chains = [];
    let endBefore = 0;
    for (const [start, end] of this.runs(text, split(text, separator), most)) {
      const piece = text.slice(start, end);
      if (JOINING_WORDS.includes(piece.toLowerCase()) && this.names.meant(piece) === null) continue;
      const found = this.item(piece) ?? this.item(piece, orUnknown);
      const items = found ? [found] : this.runTogether(piece, piece === text);
      if (chains.length && LINK.test(text.slice(endBefore, start).toLowerCase())) chains.at(-1).push(...items);
      else chains.push(items);
      endBefore = end;
    }
    if (!chains.length) throw new NoValue();
    return chains;
  }

  *runs(text, spans, most) {
    for (let first = 0; first < spans.length; ) {
      const upTo = last => text.slice(spans[first][0], spans[last][1]);
      let last = Math.min(spans.length, first + most) - 1;
      while (last > first && (!this.item(upTo(last)) || this.startsAList(upTo(last)))) last--;
      yield [spans[first][0], spans[last][1]];
      first = last + 1;
    }
  }

  runTogether(piece, alone) {
    const inner = unwrapped(piece, OPENING);
    const isLetters = alone || (/^\p{L}+$/u.test(piece) && [...piece].every(letter => this.names.exact.has(letter)));
    const items = (inner !== piece ? piecesOf(inner, ANY_GAP) : isLetters ? [...piece] : []).map(each => this.item(each));
    if (!items.length || items.includes(null)) throw new NoValue();
    return items;
  }
}

function summed(text) {
  const plus = text.includes("=") ? -1 : text.indexOf("+");
  if (plus < 0) return quantity(strip(text));
  const terms = [text.slice(0, plus), text.slice(plus + 1)].map(term => quantity(strip(term)));
  return new Entered(sum(terms.map(term => term.value)), terms[0].decimal);
}

const namesIn = chains => chains.flat().map(item => item.name);

// The nodes below the cut branches. It mirrors `_below_branches` in cell_types/set.py, and the sheet uses it too.
function belowBranches(chains, text) {
  const isAbove = (node, other) => other !== node && other.startsWith(node === "/" ? node : `${node}/`);
  return (text.startsWith("(") && chains.flat().length === 2 ? [chains.flat()] : chains).flatMap(chain => {
    const nodes = namesIn([chain]);
    for (const order of [nodes, [...nodes].reverse()]) {
      if (order.slice(1).every((node, i) => isAbove(order[i], node))) return [order.at(-1)];
    }
    if (text.includes("-") || text.includes(" to ")) throw new NoValue();
    return nodes;
  });
}
