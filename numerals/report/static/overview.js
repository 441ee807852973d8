// Sorting, filtering and zooming. Without scripts the page still shows everything.
(() => {
  "use strict";
  const FIRST_ROWS = 200;
  const DEEPEST_ZOOM = 32;
  const byId = (id) => document.getElementById(id);
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const table = byId("table");
  const world = byId("world");
  const pins = new Map([...(world?.querySelectorAll("a") ?? [])].map((a) => [a.dataset.slug, a]));
  const rows = [...table.tBodies[0].rows].map((element) => {
    const cells = [...element.cells].map((cell) => cell.textContent.trim());
    const words = cells.filter((cell) => isNaN(cell));
    return { element, cells, text: plain([cells[0], ...words, element.dataset.more].join(" ")) };
  });
  const heads = [...table.tHead.rows[0].cells];
  const choices = [...document.querySelectorAll(".tools select")];
  const controls = [byId("search"), ...choices];
  // The address holds the whole view, so that Back, a reload and a shared link all restore it.
  const state = new URLSearchParams(location.search);

  function change(name, value) {
    if (value) state.set(name, value);
    else state.delete(name);
    history.replaceState(null, "", `${location.pathname}${state.size ? "?" : ""}${state}${location.hash}`);
    if (name === "sort") sort();
    show();
  }

  function show() {
    for (const control of controls) control.value = state.get(control.name) ?? "";
    const terms = plain(byId("search").value).split(/\s+/);
    const chosen = choices.filter((choice) => choice.value);
    const limit = state.has("all") ? Infinity : FIRST_ROWS;
    let found = 0;
    for (const { element, text } of rows) {
      const matches = terms.every((term) => text.includes(term))
        && chosen.every(({ name, value }) => element.dataset[name] === value);
      element.hidden = !matches || ++found > limit;
      pins.get(element.dataset.slug)?.classList.toggle("away", !matches);
    }
    const shown = found > limit ? `, the first ${limit} shown` : "";
    byId("count").value = `${found} of ${rows.length}${shown}`;
    byId("all").hidden = found <= limit;
    for (const entry of document.querySelectorAll("[data-counts]")) {
      const count = world.querySelectorAll(`a${entry.dataset.counts}:not(.away)`).length;
      entry.querySelector("small").textContent = count;
      entry.hidden = !count;
    }
  }

  function sort() {
    const [, down, key] = (state.get("sort") ?? "").match(/(-?)(.*)/);
    const head = heads.find((cell) => cell.dataset.key === key);
    if (!head) return;
    for (const other of heads) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", down ? "descending" : "ascending");
    const compare = head.classList.contains("n") ? (a, b) => a - b : new Intl.Collator().compare;
    const column = head.cellIndex;
    // Ties fall back on the name, so that an address always gives the same order.
    rows.sort(({ cells: { 0: first, [column]: a } }, { cells: { 0: second, [column]: b } }) =>
      (a && b ? (down ? -1 : 1) * compare(a, b) : !a - !b) || first.localeCompare(second));
    table.tBodies[0].replaceChildren(...rows.map((row) => row.element));
  }

  for (const head of heads) {
    const { key } = head.dataset;
    head.addEventListener("click", () => change("sort", state.get("sort") === key ? `-${key}` : key));
  }
  for (const control of controls) {
    control.addEventListener("input", () => change(control.name, control.value));
  }
  byId("all").addEventListener("click", () => change("all", "yes"));
  addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='languages/']");
    link?.setAttribute("href", link.getAttribute("href").split("?")[0] + location.search);
  });
  addEventListener("pageshow", show);
  sort();
  show();
  if (!world) return;

  const view = world.viewBox.baseVal;
  const whole = { x: view.x, y: view.y, width: view.width, height: view.height };
  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  let zoom = 1;

  function centre(x, y) {
    view.x = clamp(x - view.width / 2, whole.x, whole.x + whole.width - view.width);
    view.y = clamp(y - view.height / 2, whole.y, whole.y + whole.height - view.height);
  }
  const middle = () => ({ x: view.x + view.width / 2, y: view.y + view.height / 2 });
  const pointAt = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(world.getScreenCTM().inverse());

  function zoomBy(factor, { x, y } = middle()) {
    const [before, old] = [zoom, middle()];
    zoom = clamp(zoom * factor, 1, DEEPEST_ZOOM);
    view.width = whole.width / zoom;
    view.height = whole.height / zoom;
    centre(x + ((old.x - x) * before) / zoom, y + ((old.y - y) * before) / zoom);
    world.classList.toggle("zoomed", zoom > 1);
    // Markers grow far less than the map, so that neighbours come apart; on a phone they start larger.
    const size = Math.max(1, (700 / world.clientWidth) ** 0.7) * zoom ** (pins.size > 300 ? -0.6 : -0.9);
    world.querySelectorAll(".shape").forEach((shape) => shape.setAttribute("transform", `scale(${size})`));
  }

  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => zoomBy(button.dataset.zoom));
  }
  world.addEventListener("dblclick", (event) => zoomBy(2, pointAt(event)));
  let grabbed = null;
  world.addEventListener("pointerdown", (event) => {
    grabbed = event.target.closest("a") ? null : pointAt(event);
  });
  world.addEventListener("pointermove", (event) => {
    if (!grabbed || !event.buttons) return;
    const [now, { x, y }] = [pointAt(event), middle()];
    centre(x + grabbed.x - now.x, y + grabbed.y - now.y);
  });
  zoomBy(1);
})();
