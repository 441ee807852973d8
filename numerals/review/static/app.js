// What all parts of the page share: the overview, the tab, and making an edit.

import { $ } from "./dom.js";
import { keep, kept } from "./kept.js";
import { look, send } from "./server.js";

export const app = {
  overview: null,
  tab: kept("tab") ?? "review",
  language: kept("language") ?? "",
  /** The row that the user has chosen to review, in place of the next question. */
  chosen: kept("chosen"),
  /** The words that the last edit changed. */
  changes: null,
  findings: [],
  editsUnderWay: 0,
  /** How many tasks must end before the page is up to date. */
  busy: 0,
  /** Functions that bring one part of the page up to date, the most urgent first. */
  parts: [],
};

/** The page counts as busy, for screen readers too, until the task has ended. */
export async function busyWith(task) {
  document.body.ariaBusy = ++app.busy > 0;
  try {
    await task();
  } catch (error) {
    complain(error);
  }
  document.body.ariaBusy = --app.busy > 0;
}

let round = 0;

export function refresh() {
  const mine = ++round;
  return busyWith(async () => {
    const overview = await look("overview", { language: app.language });
    if (mine !== round) return;
    Object.assign(app, { overview, language: overview.language });
    for (const update of app.parts) if (mine === round) await update();
  });
}

export function go(place) {
  Object.assign(app, place);
  for (const [name, value] of Object.entries(place)) keep(name, value);
  return refresh();
}

/** The page is brought up to date whether the server takes the edit or refuses it. */
export function edit(name, values = {}, whenSaved = () => {}) {
  app.editsUnderWay++;
  $("trouble").hidden = true;
  return busyWith(async () => {
    try {
      const result = await send(name, values);
      app.changes = result.changes ? { ...result.changes, message: result.message } : null;
      tell(result.message);
      whenSaved(result);
    } catch (error) {
      app.changes = null;
      complain(error, values.text);
    }
    if (--app.editsUnderWay === 0) refresh();
  });
}

export function tell(message) {
  $("status").textContent = message;
  const shown = { opacity: 1 };
  $("status").animate([shown, { ...shown, offset: 0.85 }, { opacity: 0 }], 2500);
}

export function complain(error, typed) {
  $("trouble").firstChild.textContent = error.message + (typed ? ` (you typed: ${typed})` : "");
  $("trouble").hidden = false;
}
