// The rules of the language, and a box in which to try a number or a word on them.

import { app, complain } from "./app.js";
import { $, counted, fill, h } from "./dom.js";
import { keep, kept } from "./kept.js";
import { look } from "./server.js";
import { smallWord } from "./words.js";

const MOST_CONDITIONS = 3;

export async function loadGrammar() {
  const { bases, rules, exceptions } = await look("grammar", { language: app.language });
  const exception = ({ number, form }) => line(number, h("span.ipa", {}, form));
  fill(
    $("rules"),
    h("h3", {}, bases.length ? `Rules, on ${bases.join(", ")}` : "No rule shows yet"),
    rules.map(rule),
    exceptions.length && [h("h3", {}, "Exceptions"), exceptions.map(exception)],
  );
  await tryOut();
}

const line = (label, ...content) =>
  h("div.rule", {}, h("span.hint", {}, label), h("div", {}, content));

function rule({ range, pattern, conditions, example }) {
  const but = conditions.map((condition) => h("div.hint", {}, `but ${condition}`));
  const rest = but.splice(MOST_CONDITIONS);
  const more = h("summary.hint", {}, counted(rest.length, "more condition"));
  const shown = example ? [`${example.number} `, h("span.ipa", {}, example.form)] : "a guess";
  return line(
    range,
    pattern,
    h("div.hint", {}, shown),
    but,
    rest.length && h("details", {}, more, rest),
  );
}

async function tryOut() {
  const text = $("try").value;
  const found = text.trim() && (await look("attempt", { language: app.language, text }));
  if (text !== $("try").value) return;
  if (!found)
    return fill($("tried"), text.trim() && h("p.hint", {}, "The grammar has nothing for this."));
  const { number, form, formula, attested, confidence } = found;
  const source = attested ? "in the list" : `by rule, ${Math.floor(100 * confidence)}% sure`;
  fill(
    $("tried"),
    h("div", {}, h("b", {}, number), " ", h("span.ipa", { dir: "auto" }, form)),
    found.morphs.length && smallWord(found),
    h("div.hint", {}, `= ${formula.replaceAll("*", "×")} · ${source}`),
  );
}

$("try").value = kept("tried") ?? "";
$("try").oninput = () => {
  keep("tried", $("try").value);
  tryOut().catch(complain);
};
