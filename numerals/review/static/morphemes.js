// The list of morphemes, in which a gloss, a value or an underlying form is edited once.

import { app, edit } from "./app.js";
import { $, fill, h, hasLeft, onKey } from "./dom.js";
import { hold, look, release } from "./server.js";
import { colour } from "./words.js";

let morphemes = [];
/** The ID of the morpheme that awaits another to be merged into. */
let merging = null;

const about = ({ id, underlying }) => ({ language: app.language, cognate: id, was: underlying });
const spelled = ({ underlying }) => underlying.replaceAll(" ", "");

export async function loadMorphemes() {
  const loaded = await look("morphemes", { language: app.language });
  if (app.editsUnderWay) return;
  morphemes = loaded;
  if (!morphemes.some(({ id }) => id === merging)) merging = null;
  show();
}

const show = () => fill($("morpheme-list"), morphemes.map(row));

function row(morpheme) {
  const cells = [
    h("span.hint", {}, String(morpheme.id)),
    field(morpheme, "gloss"),
    field(morpheme, "value"),
    field(morpheme, "underlying"),
    morpheme.allomorphs.map((allomorph) => allomorphLine(morpheme, allomorph)),
    mergeButton(morpheme),
  ];
  return h(
    `tr.${morpheme.id === merging ? "merging" : ""}`,
    { id: `morpheme-${morpheme.id}`, tabIndex: -1 },
    cells.map((cell) => h("td", {}, cell)),
  );
}

function field(morpheme, name) {
  const values = (text) => ({ ...about(morpheme), field: name, text });
  function step(by) {
    const other = $(`${name}-${morphemes[morphemes.indexOf(morpheme) + by]?.id}`);
    other?.focus();
    other?.select();
  }
  function save(input) {
    release();
    if (input.value === input.defaultValue) return;
    input.defaultValue = input.value;
    edit("morpheme", values(input.value));
  }
  return h(`input.${name}.${name === "underlying" ? "ipa" : ""}`, {
    id: `${name}-${morpheme.id}`,
    defaultValue: morpheme[name] ?? "",
    placeholder: name === "value" ? "none" : "",
    ariaLabel: `${name} of ${spelled(morpheme)}`,
    spellcheck: false,
    oninput: ({ target }) => hold("morpheme", values(target.value)),
    onblur: (event) => hasLeft(event) && save(event.target),
    onkeydown(event) {
      const input = event.target;
      if (event.key === "Escape") input.value = input.defaultValue;
      onKey(event, { Enter: () => save(input), ArrowUp: () => step(-1), ArrowDown: () => step(1) });
    },
  });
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
