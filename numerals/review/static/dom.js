// Building elements. Text only ever enters the page as text.

export const $ = (id) => document.getElementById(id);

/** h("span.hint", { title: "…" }, "text", child) */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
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

/** When the user leaves a field or the page, but not on a look at another window. */
export function onLeave(field, action) {
  field.addEventListener("blur", () => field === document.activeElement || action());
  field.addEventListener("leave", action);
}
