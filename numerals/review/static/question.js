// The next question: one word, its analyses, and what an answer would change.

import { app, busyWith, edit, go } from "./app.js";
import { changeList, showChanged, wordList } from "./changes.js";
import { $, counted, fill, h, onKey } from "./dom.js";
import { keep, kept } from "./kept.js";
import { inTurn, look } from "./server.js";
import { cutsOf, largeWord, roughly, smallWord } from "./words.js";

let question = null;
/** The answer so far: `cuts` or typed `tokens`; `placed` are the cuts that the user has set. */
let answer = null;
let preview = null;
let previewing = null;
let caret = null;
let answering = false;
let skipped = [];
/** The wait between typing and its preview. */
let pause;

const analyses = () => [question.word, ...question.others];
const isSelected = (word) => String(cutsOf(word)) === String(answer.cuts);
const answerValues = () => ({ key: question.word.key, cuts: answer.cuts, tokens: answer.tokens });
const keptName = ({ key, tokens }) => `answer ${key} ${tokens}`;

export async function loadQuestion() {
  const { overview, chosen } = app;
  const values = { language: app.language, key: chosen, skipped };
  const loaded = await look("question", values).catch(forgetChoice);
  if (overview !== app.overview || chosen !== app.chosen || app.editsUnderWay) return;
  if (loaded && loaded.language !== app.language) return go({ language: loaded.language });
  await ask(loaded);
}

function ask(next) {
  if (next?.word.key !== question?.word.key) caret = null;
  [question, answer, answering] = [next, null, false];
  clearTimeout(pause);
  $("asked").hidden = !question;
  $("done").hidden = Boolean(question);
  showQueue(question?.queue ?? []);
  if (!question) return showDone();
  const { key, number, form, confidence, yours } = question.word;
  // Only skipped words are left, so their turn has come again.
  if (skipped.includes(key) && !app.chosen) skipped = [];
  const state = yours ? "yours" : `${Math.floor(100 * confidence)}% sure`;
  for (const [id, text] of Object.entries({ number, form, state })) $(id).textContent = text;
  $("word").style.setProperty("--length", question.word.tokens.length);
  $("hand-back").hidden = !yours;
  return choose(kept(keptName(question.word)) ?? { cuts: cutsOf(question.word) });
}

function forgetChoice(error) {
  if (app.chosen) go({ chosen: undefined });
  throw error;
}

function showQueue(words) {
  const chip = ({ key, number, form }) =>
    h("button.chip", { onclick: () => go({ chosen: key }), title: form, tabIndex: -1 }, number);
  fill($("queue"), words.length && h("span.hint", {}, "Up next"), words.map(chip));
}

function showDone() {
  const { words, problems } = app.overview;
  const [title, advice] = words
    ? ["Every word is yours", "Nothing is left to ask. Open a word from the table to change it."]
    : ["No word to analyse yet", problems[0] ?? "Type each word under FORM in the table."];
  const button = h("button.primary", { onclick: () => go({ tab: "table" }) }, "Show the table");
  fill($("done"), h("h1", {}, title), h("p", {}, advice), button);
}

function choose(chosen) {
  [answer, preview] = [chosen, null];
  keep(keptName(question.word), answer.cuts && isSelected(question.word) ? undefined : answer);
  show();
  return busyWith(() => loadPreview(chosen));
}

function foresee() {
  const values = { ...answerValues(), skipped };
  return inTurn(() => look("preview", values)).catch((error) => ({ error }));
}

async function loadPreview(chosen) {
  // In a long list a preview takes a while, so those of analyses passed over are not asked for.
  await previewing;
  if (answer !== chosen || answering) return;
  previewing = foresee();
  const result = await previewing;
  if (answer !== chosen) return;
  preview = result;
  show();
}

function show() {
  const typed = !answer.cuts;
  const listed = typed ? question.word : analyses().find(isSelected);
  const word = preview?.word ?? listed ?? roughly(question.word, answer.cuts);
  fill(
    $("word"),
    largeWord(word, (position, isCut) => gap(word, position, isCut)),
  );
  fill($("formula"), word.formula && `= ${word.formula}`.replaceAll("*", "×"));
  fill($("notation"), word.tokens);
  $("tokens").hidden = !typed;
  if (typed && $("tokens").value !== answer.tokens) $("tokens").value = answer.tokens;
  fill($("options"), analyses().map(option));
  fill($("effects"), effects());
}

function gap(word, position, isCut) {
  const onclick = () => toggle(cutsOf(word), position);
  const ariaLabel = `${isCut ? "Boundary" : "No boundary"} after sound ${position}`;
  const classes = `${isCut ? "cut" : ""}.${position === caret ? "caret" : ""}`;
  return h(`button.gap.${classes}`, { onclick, ariaLabel, tabIndex: -1 }, isCut && "+");
}

/** A neighbouring boundary of the model's moves here; a second click brings it back as well. */
function toggle(cuts, position) {
  const placed = answer.placed ?? [];
  const moves = (cut) => Math.abs(cut - position) === 1 && !placed.includes(cut);
  const gone = cuts.includes(position) ? position : cuts.find(moves);
  const next = [...cuts, position].filter((cut) => cut !== gone).sort((a, b) => a - b);
  caret = position;
  $("card").focus();
  choose({ cuts: next, placed: [...placed, position] });
}

function option(word, index) {
  const properties = {
    onclick() {
      $("card").focus();
      choose({ cuts: cutsOf(word) });
    },
    ariaPressed: isSelected(word),
    tabIndex: -1,
  };
  const note = !index && h("span.hint", {}, question.word.yours ? "yours" : "the model's");
  return h("button.option", properties, h("kbd", {}, String(index + 1)), smallWord(word), note);
}

function effects() {
  if (preview?.error)
    return [h("h2", {}, "Not an analysis yet"), h("p", {}, preview.error.message)];
  const { related } = question;
  if (preview?.changes.count) {
    const title = `This answer changes ${counted(preview.changes.count, "other word")}`;
    return [h("h2", {}, title), changeList(preview.changes)];
  }
  const title = preview ? "This answer changes no other word" : "Working out what changes…";
  const note = h("p.hint", {}, `Its parts are in ${counted(related.count, "other word")}:`);
  return [h("h2", {}, title), related.count && [note, wordList(related)]];
}

/** Keys do nothing until the next word is in view, so that none is answered unseen. */
function submit(name, values) {
  answering = true;
  $("card").focus();
  const { word } = question;
  edit(name, values, () => {
    keep(keptName(word), undefined);
    if (app.chosen === word.key) keep("chosen", (app.chosen = undefined));
  });
}

/** A large file takes a while to save, so the preview's next question is shown meanwhile. */
async function accept() {
  if (answering) return;
  const foreseen = preview ?? foresee();
  submit("answer", { ...answerValues(), was: question.word.tokens });
  const { changes, next } = await foreseen;
  if (!next) return;
  app.changes = { ...changes, message: "Saving…" };
  showChanged();
  ask(next);
}

function pick(word) {
  if (!isSelected(word)) [answer, preview] = [{ cuts: cutsOf(word) }, null];
  accept();
}

function skip() {
  skipped.push(question.word.key);
  go({ chosen: undefined });
}

function type() {
  choose({ tokens: answer.tokens ?? (preview?.word ?? question.word).tokens });
  $("tokens").focus();
}

function startAgain() {
  $("card").focus();
  choose({ cuts: cutsOf(question.word) });
}

function compare(step) {
  const words = analyses();
  choose({ cuts: cutsOf(words.at((words.findIndex(isSelected) + step) % words.length)) });
}

function moveCaret(step) {
  const gaps = $("word").querySelectorAll(".gap").length;
  caret = Math.min(gaps, Math.max(1, caret === null ? (step > 0 ? 1 : gaps) : caret + step));
  show();
}

export function questionKeys(event) {
  if (!question || answering || event.target.closest(".lines")) return;
  const picks = analyses().map((word, index) => [index + 1, () => event.repeat || pick(word)]);
  const onButton = event.target.matches("button");
  onKey(event, {
    ...Object.fromEntries(picks),
    Enter: !onButton && (() => event.repeat || accept()),
    " ": !onButton && (() => $("word").querySelector(".caret")?.click()),
    ArrowLeft: () => moveCaret(-1),
    ArrowRight: () => moveCaret(1),
    ArrowUp: () => compare(-1),
    ArrowDown: () => compare(1),
    Escape: startAgain,
    s: skip,
    e: type,
  });
}

$("tokens").oninput = () => {
  [answer, preview] = [{ tokens: $("tokens").value }, null];
  keep(keptName(question.word), answer);
  clearTimeout(pause);
  pause = setTimeout(() => answering || choose(answer), 300);
};
$("tokens").onkeydown = (event) => onKey(event, { Enter: accept, Escape: startAgain });
$("accept").onclick = ({ detail }) => detail > 1 || accept();
$("skip").onclick = skip;
$("type").onclick = type;
$("hand-back").onclick = () => answering || submit("hand_back", { key: question.word.key });
