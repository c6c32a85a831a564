// Makes each column's heading a button that sorts its table: up, down, and back as it was.
(() => {
  "use strict";
  const NUMBER = /^<?([-+]?(?:inf|\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?))(?=$|[\s%,~])/;
  const NEXT = { none: "ascending", ascending: "descending", descending: "none" };
  const byName = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;

  // The figure that opens a cell, such as "1,204", "0.81 [0.77, 0.85]" or "[0.77, 0.85]"; else NaN.
  function figureIn(text) {
    const found = NUMBER.exec(text.replace(/^\[/, ""));
    return found ? Number(found[1].replaceAll(",", "").replace("inf", "Infinity")) : NaN;
  }

  // Cells with no figure, such as "undefined", follow those with one in either direction.
  function sorted(rows, column, sign) {
    const keyed = rows.map((row) => {
      const text = row.cells[column].textContent;
      return { row, text, figure: figureIn(text) };
    });
    keyed.sort((a, b) => {
      const [aIsText, bIsText] = [a.figure, b.figure].map(Number.isNaN);
      if (aIsText !== bIsText) return aIsText ? 1 : -1;
      return sign * (aIsText ? byName(a.text, b.text) : a.figure - b.figure || 0);
    });
    return keyed.map((each) => each.row);
  }

  for (const table of document.querySelectorAll(".sortable table")) {
    const rows = [...table.tBodies[0].rows];
    const headings = [...table.tHead.rows[0].cells];
    if (rows.length < 3) continue;
    headings.forEach((heading, column) => {
      if (!heading.textContent) return;
      const button = document.createElement("button");
      button.type = "button";
      button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        const order = NEXT[heading.getAttribute("aria-sort") ?? "none"];
        for (const each of headings) each.removeAttribute("aria-sort");
        if (order !== "none") heading.setAttribute("aria-sort", order);
        const sign = order === "ascending" ? 1 : -1;
        table.tBodies[0].append(...(order === "none" ? rows : sorted(rows, column, sign)));
      });
    });
  }
})();
