// The editor of one cell. Its text counts as unsaved until the server has taken it.

import { edit } from "./app.js";
import { $, hasLeft } from "./dom.js";
import { hold, release } from "./server.js";

export const editor = $("cell-editor");
export const unsaved = new Map();
/** The `key` and `column` of the cell under the editor, and what it `was`. */
export let editing = null;

let afterSaving;

export const cellName = ({ key, column }) => `${key} ${column}`;

export function openEditor(cell, text, saved) {
  [editing, afterSaving] = [cell, saved];
  editor.hidden = false;
  editor.value = text ?? unsaved.get(cellName(cell)) ?? cell.was;
  if (text) editor.oninput();
}

editor.oninput = () => hold("cell", { ...editing, text: editor.value });

editor.addEventListener("blur", (event) => {
  if (!editing || !hasLeft(event)) return;
  release();
  const [cell, text, saved] = [editing, editor.value, afterSaving];
  editing = null;
  editor.hidden = true;
  unsaved.delete(cellName(cell));
  if (text === cell.was.replaceAll(/\r\n?/g, "\n")) return;
  unsaved.set(cellName(cell), text);
  edit("cell", { ...cell, text }, () => {
    saved(text.trim());
    if (unsaved.get(cellName(cell)) === text) unsaved.delete(cellName(cell));
  });
});
