// What `numerals check` finds in the table as it is shown.

import { app } from "./app.js";
import { $, counted, fill, h } from "./dom.js";
import { look } from "./server.js";
import { reveal } from "./table.js";

const MOST_LISTED = 200;

let checked = null;

export async function loadFindings() {
  const state = `${app.overview.version} ${app.language}`;
  if (state === checked) return;
  // Checking a large table takes a while, which the next answer should not have to wait for.
  await new Promise((resolve) => setTimeout(resolve, app.tab === "table" ? 100 : 1000));
  if (app.editsUnderWay || state !== `${app.overview.version} ${app.language}`) return;
  app.findings = await look("findings");
  checked = state;
  const total = app.findings.length;
  const errors = app.findings.filter((finding) => finding.error).length;
  const summary = `${counted(errors, "error")}, ${counted(total - errors, "warning")}`;
  Object.assign($("finding-count"), { hidden: !total, textContent: total, title: summary });
  $("finding-count").classList.toggle("error", errors > 0);
  document.body.classList.toggle("faultless", !total);
  fill(
    $("findings"),
    h("h2", {}, summary),
    app.findings.slice(0, MOST_LISTED).map(item),
    total > MOST_LISTED &&
      h("p.hint", {}, `and ${total - MOST_LISTED} more, marked on their cells`),
  );
}

function item(finding) {
  const { word, column, code, message, error } = finding;
  return h(
    `button.finding.${error ? "error" : "warning"}`,
    { onclick: () => reveal(finding.key, column), title: code },
    h("b.ipa", {}, word),
    h("span.hint", {}, column),
    finding.new && h("span.badge", {}, "new"),
    h("div", {}, message),
  );
}
