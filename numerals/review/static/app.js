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
  /** Settles when the page shows the last edit. */
  refreshed: null,
  /** Functions that bring one part of the page up to date, the most urgent first. */
  parts: [],
};

let round = 0;

export async function refresh() {
  const mine = ++round;
  try {
    const overview = await look("overview", { language: app.language });
    if (mine !== round) return;
    Object.assign(app, { overview, language: overview.language });
    for (const update of app.parts) if (mine === round) await update();
  } catch (error) {
    complain(error);
  }
}

export function go(place) {
  Object.assign(app, place);
  for (const [name, value] of Object.entries(place)) keep(name, value);
  return refresh();
}

/** The server's answer, or null if it refused. The page is brought up to date either way. */
export async function edit(name, values = {}, whenSaved = () => {}) {
  app.editsUnderWay++;
  $("trouble").hidden = true;
  document.body.classList.add("busy");
  let result = null;
  try {
    result = await send(name, values);
    app.changes = result.changes ? { ...result.changes, message: result.message } : null;
    tell(result.message);
    whenSaved(result);
  } catch (error) {
    complain(error, values.text);
  }
  if (--app.editsUnderWay === 0) {
    document.body.classList.remove("busy");
    app.refreshed = refresh();
  }
  return result;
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
