// Runs after EDICTOR's own scripts, and makes saving safe and its result visible.
(() => {
  "use strict";
  const ENTER = 13;
  const MOST_FINDINGS = 8;

  function tell({ status, message, findings = [] }) {
    const lines = findings.slice(0, MOST_FINDINGS);
    if (findings.length > lines.length) lines.push("The terminal lists all findings.");
    $("#fake").remove();
    fakeAlert(TEXT.encodeComments(message));
    const list = $('<ul style="text-align:left;font-size:13px;color:white">');
    $("#fake .message").css({ height: "auto", padding: 16, overflowWrap: "anywhere" });
    if (status === "success") $("#fake .message").css({ background: "#1f4468" });
    $("#fake p").after(list.append(lines.map((line) => $("<li>").text(line))));
  }

  if (!CFG.numerals_copy) {
    fetch(`data/${PARAMS.file}`).then(async (answer) =>
      tell({ message: answer.ok ? "EDICTOR cannot show this table." : await answer.text() }));
    return;
  }

  // EDICTOR's own export also leaves the data in localStorage, and fails where that is full.
  function table() {
    const names = WLS.header.map((head) =>
      (WLS.uneditables.includes(head) ? "_" : "") + WLS.column_names[head].replaceAll(" ", "_"));
    const rows = Object.keys(WLS).filter((key) => !isNaN(key)).map((key) => [key, ...WLS[key]]);
    const lines = [["ID", ...names], ...rows].map((cells) =>
      cells.map((cell) => String(cell).replace(/[\t\r\n]/g, " ")).join("\t"));
    return [...lines, `#@numerals_copy=${CFG.numerals_copy}`, ""].join("\n");
  }

  // Leaving a cell without Enter discards what was typed, which a save must not do.
  function finishTyping() {
    const input = document.querySelector("#qlc_table input.cellinput");
    if (input) input.onkeyup({ keyCode: ENTER });
  }

  let saved = table();
  async function save() {
    finishTyping();
    const data = table();
    try {
      const body = new URLSearchParams({ data });
      const response = await fetch("download.py", { method: "POST", body });
      if (!response.ok) throw new Error(await response.text());
      const answer = await response.json();
      if (answer.status === "success") saved = data;
      tell(answer);
    } catch (error) {
      const remedy = "Is numerals edit still running? Ctrl+E downloads this table.";
      tell({ message: `Nothing is saved (${error.message}). ${remedy}` });
    }
  }
  window.saveFileInPython = save;
  window.refreshFile = () => {};
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  window.saveFile = () => saveAs(new Blob([table()]), `${CFG.filename}.unsaved`);
  $("#save-python").on("mousedown", finishTyping);
  addEventListener("beforeunload", (event) => {
    if (table() !== saved) event.preventDefault();
  });

  // A change of TOKENS rewrites ALIGNMENT too, which should not happen out of sight.
  const modify = window.modifyEntry;
  window.modifyEntry = (...args) => {
    const column = CFG._alignments;
    if (!(WLS.columns.ALIGNMENT > 0)) CFG._alignments = -1;
    try {
      modify(...args);
    } finally {
      CFG._alignments = column;
    }
  };

  // EDICTOR sorts concepts by name (eight, eighteen, eighty); the order of the file is better.
  const filter = window.applyFilter;
  window.applyFilter = () => {
    filter();
    const inFile = STORE.split("\n").map((line) => line.split("\t", 3).slice(1).join("\t"));
    const order = new Map(inFile.map((slot, position) => [slot, position]));
    const place = (key) => order.get(WLS[key].slice(0, 2).join("\t")) ?? inFile.length;
    WLS.rows = WLS.rows.filter((key) => key in WLS).sort((a, b) => place(a) - place(b) || a - b);
  };
  applyFilter();
  showWLS(1);

  // Only this file is open here.
  $("#file, #ajaxfile, #database").hide();
})();
