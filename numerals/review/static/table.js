// The whole table. Only the rows in sight are drawn, so its length does not matter.

import { app, edit, go } from "./app.js";
import { cellName, editing, editor, openEditor, unsaved } from "./cell.js";
import { $, counted, fill, h, onKey } from "./dom.js";
import { arranged, columnWidths } from "./rows.js";
import { look } from "./server.js";

const ROW_HEIGHT = 32;
const SPARE_ROWS = 8;
const HINT = "Type or press Enter to edit. Alt+↑ and Alt+↓ sort; Esc leaves the table.";

let table = { columns: [], rows: [] };
let widths = [];
let shown = [];
let findings = new Map();
let sort = null;
let cursor = { key: null, column: "TOKENS" };
/** A new row, whose form is to be typed as soon as it is there. */
let added = null;

const indexOf = (column) => table.columns.findIndex(({ key }) => key === column);
const position = () => [shown.findIndex(({ key }) => key === cursor.key), indexOf(cursor.column)];
const left = (index) => widths.slice(0, index).reduce((sum, width) => sum + width, 0);

export async function loadTable() {
  const loaded = await look("table");
  if (app.editsUnderWay) return;
  const sameColumns = loaded.columns.length === table.columns.length;
  table = loaded;
  if (!editing || !sameColumns) widths = columnWidths(table, getComputedStyle(editor).font);
  if (!sameColumns) sort = null;
  $("grid").style.setProperty("--columns", widths.map((width) => `${width}px`).join(" "));
  showRows();
  if (added) {
    reveal(added, indexOf("FORM") < 0 ? "TOKENS" : "FORM");
    added = null;
    open();
  }
}

export function showRows() {
  if (!table.rows.length) return;
  findings = Map.groupBy(app.findings, cellName);
  const faulty = new Set(app.findings.map(({ key }) => key));
  const accepts = {
    all: () => true,
    findings: (row) => faulty.has(row.key),
    model: (row) => !row.yours,
    yours: (row) => row.yours,
  }[$("which").value];
  const [before] = position();
  const busy = (row) => row.key === editing?.key;
  shown = arranged(table.rows, {
    filter: $("filter").value,
    accepts: (r) => accepts(r) || busy(r),
    sort,
  });
  const [row, index] = position();
  if (row < 0) cursor.key = shown[Math.max(0, Math.min(before, shown.length - 1))]?.key;
  if (index < 0) cursor.column = table.columns[Math.max(0, indexOf("FORM"))]?.key;
  const all = counted(table.rows.length, "row");
  $("row-count").textContent = shown.length < table.rows.length ? `${shown.length} of ${all}` : all;
  $("grid-body").style.height = `${shown.length * ROW_HEIGHT}px`;
  fill($("grid-head"), table.columns.map(heading));
  draw();
}

function heading({ name }, index) {
  const direction = sort?.index === index ? sort.direction : 0;
  const onclick = () => sortBy(index, direction ? (direction > 0 ? -1 : 0) : 1);
  const arrow = ["▼", "", "▲"][direction + 1];
  return h("button", { onclick, role: "columnheader", tabIndex: -1 }, name, h("small", {}, arrow));
}

function sortBy(index, direction) {
  sort = direction ? { index, direction } : null;
  showRows();
  cursor = { key: shown[0]?.key, column: table.columns[index].key };
  move(0, 0);
}

function draw() {
  const { scrollTop, clientHeight } = $("grid");
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const rows = shown.slice(first, first + clientHeight / ROW_HEIGHT + 2 * SPARE_ROWS);
  const line = (row) =>
    h(
      `div.${row.yours ? "yours" : ""}`,
      { role: "row" },
      row.cells.map((_, i) => cell(row, i)),
    );
  fill($("grid-rows"), rows.map(line)).style.top = `${first * ROW_HEIGHT}px`;
  const found = findings.get(cellName(cursor));
  $("cell-note").textContent = found?.map(({ message }) => message).join(" · ") ?? HINT;
  if (editing) {
    const [row, index] = position();
    const box = { top: row * ROW_HEIGHT, left: left(index), width: Math.max(widths[index], 220) };
    for (const [side, pixels] of Object.entries(box)) editor.style[side] = `${pixels}px`;
  }
}

function cell(row, index) {
  const here = { key: row.key, column: table.columns[index].key };
  const found = findings.get(cellName(here)) ?? [];
  const text = unsaved.get(cellName(here)) ?? row.cells[index];
  const classes = [
    found.length && (found.some(({ error }) => error) ? "error" : "warning"),
    unsaved.has(cellName(here)) && "unsaved",
    table.columns[index].fixed && "fixed",
    cellName(here) === cellName(cursor) && "cursor",
  ];
  function onmousedown(event) {
    event.preventDefault();
    const again = cellName(here) === cellName(cursor) && $("grid").contains(document.activeElement);
    $("grid").focus();
    cursor = here;
    if (again) open();
    draw();
  }
  const title = found.map(({ message }) => message).join("\n") || text;
  const className = classes.filter(Boolean).join(" ");
  return h("div.ipa", { role: "gridcell", className, title, onmousedown }, text);
}

function move(down, right) {
  const within = (index, items) => Math.max(0, Math.min(items.length - 1, index));
  const [from, column] = position();
  const [row, index] = [within(from + down, shown), within(column + right, table.columns)];
  const grid = $("grid");
  grid.focus();
  cursor = { key: shown[row]?.key, column: table.columns[index].key };
  const clamp = (now, start, end, room) => Math.min(start, Math.max(now, end - room));
  grid.scrollTop = clamp(
    grid.scrollTop,
    row * ROW_HEIGHT,
    (row + 2) * ROW_HEIGHT,
    grid.clientHeight,
  );
  grid.scrollLeft = clamp(grid.scrollLeft, left(index), left(index + 1), grid.clientWidth);
  draw();
}

export function reveal(key, column) {
  if (!key) return;
  if (!shown.some((row) => row.key === key)) [$("filter").value, $("which").value] = ["", "all"];
  cursor = { key, column };
  showRows();
  move(0, 0);
}

function open(text) {
  const [row, index] = position();
  if (row < 0 || table.columns[index].fixed) return;
  const { cells } = shown[row];
  openEditor({ ...cursor, was: cells[index] }, text, (saved) => (cells[index] = saved));
  draw();
  editor.focus();
}

function addVariant() {
  edit("add", { key: cursor.key }, ({ key }) => (added = key));
}

function deleteRow() {
  const cells = shown[position()[0]]?.cells;
  if (!cells || app.editsUnderWay) return;
  const was = Object.fromEntries(table.columns.map(({ key }, index) => [key, cells[index]]));
  edit("delete", { key: cursor.key, was });
}

editor.addEventListener("blur", draw);
editor.onkeydown = (event) =>
  onKey(event, {
    Enter: () => move(1, 0),
    Tab: () => move(0, 1),
    "Shift+Tab": () => move(0, -1),
    Escape() {
      editor.value = editing.was;
      move(0, 0);
    },
  });

$("grid").onkeydown = (event) => {
  if (event.target === editor) return;
  const page = Math.floor($("grid").clientHeight / ROW_HEIGHT) - 2;
  onKey(event, {
    ArrowUp: () => move(-1, 0),
    ArrowDown: () => move(1, 0),
    ArrowLeft: () => move(0, -1),
    ArrowRight: () => move(0, 1),
    PageUp: () => move(-page, 0),
    PageDown: () => move(page, 0),
    Home: () => move(-Infinity, 0),
    End: () => move(Infinity, 0),
    Enter: open,
    F2: open,
    Backspace: () => open(""),
    Delete: () => open(""),
    Escape: () => $("grid").blur(),
    "Alt+ArrowUp": () => sortBy(position()[1], 1),
    "Alt+ArrowDown": () => sortBy(position()[1], -1),
    "Alt+Enter": () => $("open-word").click(),
    "Ctrl+Enter": addVariant,
    "Ctrl+Delete": deleteRow,
    "Ctrl+f": () => $("filter").select(),
  });
  const types = [...event.key].length === 1 || ["Dead", "Process"].includes(event.key);
  const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (types && !command) {
    event.stopPropagation();
    open("");
  }
};
addEventListener("copy", (event) => {
  if (document.activeElement !== $("grid")) return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", $("grid").querySelector(".cursor")?.textContent ?? "");
});
addEventListener("paste", (event) => {
  if (document.activeElement !== $("grid")) return;
  event.preventDefault();
  open(event.clipboardData.getData("text/plain").trim());
});
$("grid").onscroll = draw;
addEventListener("resize", draw);
$("filter").oninput = $("which").onchange = showRows;
$("filter").onkeydown = (event) => onKey(event, { Enter: () => move(0, 0) });
$("add-row").onclick = addVariant;
$("delete-row").onclick = deleteRow;
$("open-word").onclick = () => go({ tab: "review", chosen: cursor.key });
