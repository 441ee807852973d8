// Lists of words, and of what changes in them.

import { app, go } from "./app.js";
import { $, counted, fill, h } from "./dom.js";
import { cutsOf, smallWord } from "./words.js";

const glosses = (word) => word.morphs.map((morph) => morph.gloss).join(" ");

function line(word, ...content) {
  const onclick = () => go({ tab: "review", chosen: word.key });
  const number = h("span.number", {}, word.number);
  return h("button.line", { onclick, tabIndex: -1 }, number, h("span.content", {}, content));
}

function change({ before, after }) {
  const from = (old, now) => [h("span.before", {}, old), h("span.arrow", {}, "→"), now];
  if (before.tokens !== after.tokens) {
    const sameCuts = String(cutsOf(before)) === String(cutsOf(after));
    return line(after, from(smallWord(before, sameCuts), smallWord(after, sameCuts)));
  }
  const text = glosses(before) === glosses(after) ? (word) => word.formula : glosses;
  return line(after, smallWord(after), h("span.hint", {}, from(text(before), text(after))));
}

function list({ count, items }, show) {
  const more = count > items.length && h("p.hint", {}, `and ${count - items.length} more`);
  return h("div.lines", { tabIndex: 0 }, items.map(show), more);
}

export const changeList = (changes) => list(changes, change);

export const wordList = (words) => list(words, (word) => line(word, smallWord(word)));

export function showChanged() {
  const { changes } = app;
  $("changed").hidden = !changes || app.tab === "table";
  if (!changes) return;
  const title = changes.count
    ? `${counted(changes.count, "word")} changed`
    : "No other word changed";
  const taught = changes.taught && `. For this, ${counted(changes.taught, "word")} became yours.`;
  const cause = h("p.hint", {}, changes.message, taught);
  fill($("changed"), h("h2", {}, title), cause, changes.count && changeList(changes));
}
