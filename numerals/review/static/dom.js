// Building elements. Text only ever enters the page as text.

export const $ = (id) => document.getElementById(id);

/** h("span.hint", { title: "…" }, "text", child) */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, ...children);
}

/** Elements are kept where they can be, so that no click, focus or typing is lost to a redraw. */
export function fill(element, ...children) {
  const nodes = children.flat(Infinity).filter(Boolean);
  const spare = [...element.childNodes];
  const wanted = nodes.map((child) => {
    const node = child instanceof Node ? child : new Text(child);
    const index = spare.findIndex((old) => old.nodeName === node.nodeName && old.id === node.id);
    return index < 0 ? node : madeLike(spare.splice(index, 1)[0], node);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    const there = element.childNodes[index] ?? null;
    if (node !== there) element.insertBefore(node, there);
  });
  return element;
}

function madeLike(old, node) {
  if (old instanceof Text) return Object.assign(old, { data: node.data });
  if (old.matches("input") && old.value === old.defaultValue) old.value = node.value;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) old.setAttribute(name, value);
  for (const name of ["onblur", "onclick", "oninput", "onkeydown", "onmousedown"]) old[name] = node[name];
  return fill(old, [...node.childNodes]);
}

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A name such as "Ctrl+z" or "ArrowUp". */
export function keyName(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = event.ctrlKey || event.metaKey;
  const shift = event.shiftKey && (control || key.length > 1);
  return [control && "Ctrl", event.altKey && "Alt", shift && "Shift", key]
    .filter(Boolean)
    .join("+");
}

/** Run the action for a key, if there is one. */
export function onKey(event, actions) {
  const action = !event.isComposing && !event.defaultPrevented && actions[keyName(event)];
  if (action) {
    event.preventDefault();
    action();
  }
}

export const isTyping = (event) => event.target.matches("input, textarea, select");

/** A field also loses the focus on a look at another window, which is no reason to save it. */
export const hasLeft = ({ target }) => target !== document.activeElement;
