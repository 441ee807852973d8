// The header, the keys that work everywhere, and the start.

import { app, busyWith, complain, edit, go, refresh, tell } from "./app.js";
import { showChanged } from "./changes.js";
import { $, counted, fill, h, isTyping, onKey } from "./dom.js";
import { loadFindings } from "./findings.js";
import { loadGrammar } from "./grammar.js";
import { loadMorphemes } from "./morphemes.js";
import { loadQuestion, questionKeys } from "./question.js";
import { look, sendAllNow, unsent } from "./server.js";
import { loadTable, showRows } from "./table.js";

const tabs = document.querySelectorAll("nav button");

function showHeader() {
  const { file, backup, language, languages, undo, redo, unsaved } = app.overview;
  document.title = `${languages[language]} · numerals`;
  $("waiting").hidden = true;
  $("file").textContent = file;
  const names = Object.entries(languages);
  fill(
    $("language"),
    names.map(([value, name]) => h("option", { value }, name)),
  );
  Object.assign($("language"), { value: language, hidden: names.length < 2 });
  Object.assign($("undo"), { disabled: !undo, title: `Ctrl+Z: ${undo ?? "nothing"}` });
  Object.assign($("redo"), { disabled: !redo, title: `Ctrl+Y: ${redo ?? "nothing"}` });
  Object.assign($("save"), {
    disabled: !unsaved,
    textContent: unsaved ? "Save draft" : "Saved",
    title: unsaved
      ? `Ctrl+S: the model's draft of ${counted(unsaved, "row")} is not in the file yet`
      : backup
        ? `The earlier file is kept as ${backup}`
        : "",
  });
  for (const tab of tabs) {
    const current = tab.dataset.tab === app.tab;
    tab.setAttribute("aria-current", current);
    $(tab.dataset.tab).hidden = !current;
  }
  $("grammar").hidden = app.tab === "table";
  $("findings").hidden = app.tab !== "table";
}

function showDoubt() {
  const { words, open, doubt } = app.overview;
  const wrong = doubt < 0.5 ? "under 1" : `about ${Math.round(doubt)}`;
  const left = open ? ` · ${wrong} likely wrong` : "";
  $("doubt-text").textContent = `${words - open} of ${words} reviewed${left}`;
  $("meter-yours").style.width = `${(100 * (words - open)) / (words || 1)}%`;
  $("meter-sure").style.width = `${(100 * (open - doubt)) / (words || 1)}%`;
}

function focusPane() {
  const start = { review: "#card", morphemes: "#morpheme-list tr", table: "#grid" }[app.tab];
  document.querySelector(start)?.focus({ preventScroll: true });
}

function showTab(tab) {
  return busyWith(async () => {
    await go({ tab });
    const active = document.activeElement;
    if (!$(app.tab).contains(active) && !active.matches("#try, #language")) focusPane();
  });
}

/** Edits that a closed page left behind, or that could not reach the server. */
const sendLeftovers = () => Promise.all(unsent().map(({ name, values }) => edit(name, values)));

async function watchFile() {
  try {
    if (!app.busy && !document.hidden) {
      const known = app.overview?.version;
      const version = await look("version");
      if (!app.busy && known === app.overview?.version && version !== known) {
        tell("The file has changed on disk or in another tab");
        await refresh();
      }
    }
  } catch (error) {
    complain(error);
  }
  setTimeout(watchFile, 2000);
}

for (const tab of tabs) tab.onclick = () => showTab(tab.dataset.tab);
for (const name of ["undo", "redo", "save"]) $(name).onclick = () => edit(name);
$("language").onchange = () =>
  go({ language: $("language").value, chosen: undefined, changes: null });
$("trouble").lastChild.onclick = () => ($("trouble").hidden = true);

// After a click on a button, Enter should not press that button again.
addEventListener("click", ({ detail }) => {
  if (detail && document.activeElement.matches("button") && app.tab !== "morphemes") focusPane();
});

/** While the page is busy, a button may not know yet that there is something for it to do. */
const press = (name) => (app.busy || !$(name).disabled) && edit(name);

addEventListener("keydown", (event) => {
  onKey(event, {
    "Ctrl+s": () => {
      if (isTyping(event)) event.target.blur();
      $("save").click();
    },
  });
  if (isTyping(event)) return onKey(event, { Escape: () => event.target.blur() });
  onKey(event, {
    "Ctrl+z": () => press("undo"),
    "Ctrl+y": () => press("redo"),
    "Ctrl+Shift+z": () => press("redo"),
    r: () => showTab("review"),
    m: () => showTab("morphemes"),
    t: () => showTab("table"),
    g: () => $("try").focus(),
  });
  if (app.tab === "review") questionKeys(event);
});

addEventListener("pagehide", sendAllNow);

const on = (tab, update) => () => app.tab === tab && update();
app.parts = [
  showHeader,
  showDoubt,
  showChanged,
  on("review", loadQuestion),
  on("morphemes", loadMorphemes),
  on("table", loadTable),
  () => void (app.tab !== "table" && loadGrammar().catch(complain)),
  () => void loadFindings().then(on("table", showRows), complain),
];
await busyWith(() => sendLeftovers().then(() => showTab(app.tab)));
setTimeout(watchFile, 2000);
