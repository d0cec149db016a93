// Making elements and sentences, and keeping entries in the browser.

const all = (parent, selector) => [...parent.querySelectorAll(selector)];

function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const make = (tag, attributes = {}, ...children) => furnished(document.createElement(tag), attributes, children);
const draw = (tag, attributes = {}, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function button(text, action, kind = "") {
  const made = make("button", { type: "button", class: kind }, text);
  made.addEventListener("click", action);
  return made;
}

const say = (template, facts) => template.replace(/\{(\w+)\}/g, (field, name) => facts[name] ?? field);

// Values by name, which outlast a reload. Each has an item of its own, so that two tabs do not undo each other's.
class Store {
  // All the files on a disk may share one storage, so the page's address is part of every key.
  constructor(...scope) {
    this.scope = ["workings", location.pathname, ...scope];
  }

  // A browser may refuse, as in a sandboxed frame or with its storage full. Then this gives undefined.
  using(name, action) {
    try {
      return action(localStorage, JSON.stringify([...this.scope, name]));
    } catch {
      return undefined;
    }
  }

  get(name) {
    return this.using(name, (storage, key) => JSON.parse(storage.getItem(key))) ?? null;
  }

  // Says whether the value was kept. Null removes it.
  set(name, value) {
    const write = (storage, key) => (value === null ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value)));
    return this.using(name, (storage, key) => (write(storage, key), true)) ?? false;
  }
}
