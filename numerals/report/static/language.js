// Looking up a number, and the words that a long page keeps aside.
(() => {
  "use strict";
  const STEP = 500;
  const byId = (id) => document.getElementById(id);
  const { pieces, words } = JSON.parse(byId("aside").textContent);
  const listed = byId("listed");

  function item([number, form, parts, formula, remark]) {
    const element = byId("item").content.firstElementChild.cloneNode(true);
    const [head, spelling, blocks, note] = element.children;
    head.textContent = number;
    spelling.textContent = form;
    // Both were escaped when the page was written.
    blocks.innerHTML = parts.map((index) => pieces[index]).join("");
    note.innerHTML = pieces[remark];
    note.firstElementChild.textContent = formula;
    element.className = note.firstElementChild.dataset.mark;
    return element;
  }

  function lookUp() {
    const typed = byId("number").value.trim();
    const grouped = /^\d{1,3}([\s,.']\d\d\d?)*[\s,.']\d{3}$/.test(typed);
    const number = (grouped ? typed.replace(/\D/g, "") : typed).replace(/^0+(?=\d)/, "");
    const copies = [...listed.children]
      .filter((element) => element.firstElementChild.textContent === number)
      .map((element) => element.cloneNode(true));
    copies.forEach((copy) => copy.removeAttribute("id"));
    const aside = [...waiting, ...words.said].filter(([own]) => own === number).map(item);
    byId("answer").replaceChildren(...copies, ...aside);
    byId("lacking").hidden = !number || copies.length + aside.length > 0;
  }

  function followLink() {
    const number = location.hash.match(/^#n(\d+)$/)?.[1];
    if (!number || byId(`n${number}`)) return;
    byId("number").value = number;
    lookUp();
    byId("say").scrollIntoView();
  }

  const waiting = words.listed;
  byId("more")?.addEventListener("click", ({ target }) => {
    listed.append(...waiting.splice(0, STEP).map(item));
    byId("shown").textContent = listed.children.length.toLocaleString("en");
    target.hidden = !waiting.length;
  });
  byId("number").addEventListener("input", lookUp);
  addEventListener("pageshow", lookUp);
  addEventListener("hashchange", followLink);
  followLink();
  // The overview's links bring its search along, for the way back.
  document.querySelector("nav .home").search = location.search;
})();
