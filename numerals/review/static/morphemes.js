// The list of morphemes, in which a gloss, a value or an underlying form is edited once.

import { app, edit } from "./app.js";
import { $, fill, h, onKey, onLeave } from "./dom.js";
import { look } from "./server.js";
import { colour } from "./words.js";

let morphemes = [];
/** The ID of the morpheme that awaits another to be merged into. */
let merging = null;
let redrawing = false;

const about = ({ id, underlying }) => ({ language: app.language, cognate: id, was: underlying });
const spelled = ({ underlying }) => underlying.replaceAll(" ", "");

export async function loadMorphemes() {
  morphemes = await look("morphemes", { language: app.language });
  if (!morphemes.some(({ id }) => id === merging)) merging = null;
  show();
}

/** The focus, and what is being typed, stay where they are. */
function show() {
  const active = document.activeElement;
  const typed = active.matches("input") && active.value !== active.defaultValue;
  redrawing = true;
  fill($("morpheme-list"), morphemes.map(row));
  redrawing = false;
  const again = !active.isConnected && active.id && $(active.id);
  if (!again) return;
  again.focus();
  if (typed) again.value = active.value;
  again.setSelectionRange?.(active.selectionStart, active.selectionEnd);
}

function row(morpheme) {
  const cells = [
    h("span.hint", {}, String(morpheme.id)),
    field(morpheme, "gloss"),
    field(morpheme, "value"),
    field(morpheme, "underlying"),
    morpheme.allomorphs.map((allomorph) => allomorphLine(morpheme, allomorph)),
    mergeButton(morpheme),
  ];
  const properties = { tabIndex: -1, className: morpheme.id === merging ? "merging" : "" };
  return h(
    "tr",
    properties,
    cells.map((cell) => h("td", {}, cell)),
  );
}

function field(morpheme, name) {
  const input = h(`input.${name}.${name === "underlying" ? "ipa" : ""}`, {
    id: `${name}-${morpheme.id}`,
    defaultValue: morpheme[name] ?? "",
    placeholder: name === "value" ? "none" : "",
    ariaLabel: `${name} of ${spelled(morpheme)}`,
    spellcheck: false,
  });
  function save() {
    if (redrawing || input.value === input.defaultValue) return;
    input.defaultValue = input.value;
    edit("morpheme", { ...about(morpheme), field: name, text: input.value });
  }
  const step = (by) => $(`${name}-${morphemes[morphemes.indexOf(morpheme) + by]?.id}`)?.focus();
  onLeave(input, save);
  input.onkeydown = (event) => {
    if (event.key === "Escape") input.value = input.defaultValue;
    onKey(event, { Enter: save, ArrowUp: () => step(-1), ArrowDown: () => step(1) });
  };
  return input;
}

function allomorphLine(morpheme, { sounds, count, numbers }) {
  const more = count > numbers.length ? ` … (${count})` : "";
  const onclick = () => edit("split", { ...about(morpheme), sounds });
  const splits = morpheme.allomorphs.length > 1 && sounds.length;
  return h(
    "div.allomorph",
    {},
    h(`span.morph.ipa.${colour(morpheme)}`, {}, sounds.join("") || "-"),
    h("span.hint", {}, numbers.join(", ") + more),
    splits && h("button.quiet", { onclick, title: "Make it a morpheme of its own" }, "Split off"),
  );
}

function mergeButton(morpheme) {
  const source = morphemes.find(({ id }) => id === merging);
  function onclick() {
    merging = source ? null : morpheme.id;
    show();
    if (!source || source === morpheme) return;
    edit("merge", { ...about(source), into: morpheme.id, into_was: morpheme.underlying });
  }
  const target = source && source !== morpheme;
  const text = target ? `Merge ${spelled(source)} here` : source ? "Cancel" : "Merge into…";
  const title = "Its forms become allomorphs of another morpheme";
  return h(`button.${target ? "" : "quiet"}`, { id: `merge-${morpheme.id}`, onclick, title }, text);
}
