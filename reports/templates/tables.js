// Sorts every table by a click or a key on a heading, and gives the longer ones a filter. Its
// downloads follow.

const FILTERED_FROM_LINES = 7;
const SIZE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
const collator = new Intl.Collator("en", { numeric: true });

// Without the interval and the flags.
const textOf = (cell) =>
  [...cell.childNodes]
    .filter((node) => node.nodeName !== "SMALL")
    .map((node) => node.textContent)
    .join("")
    .trim();

// A number, else text in which sizes are bytes, else null for what is absent.
function keyOf(cell) {
  if (cell?.dataset.value) return Number(cell.dataset.value);
  if (!cell || cell.matches(".absent, .verdict")) return null;
  const text = textOf(cell)
    .replace(/(\d),(?=\d{3})/g, "$1")
    .replace(/(\d+(?:\.\d+)?) ([KMGT]iB|B)\b/g, (_, count, unit) =>
      Math.round(count * 1024 ** SIZE_UNITS.indexOf(unit)),
    )
    .replace("\u2212", "-");
  if (text === "" || text === "–") return null;
  const number = text.match(/^[<×]?([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?![\w,]|\.\d)/);
  return number ? Number(number[1]) : text;
}

// Whichever the direction, numbers come before words and what is absent comes last.
function compare(a, b, direction) {
  const rank = (key) => (key === null ? 2 : typeof key === "string" ? 1 : 0);
  if (rank(a) !== rank(b) || a === null) return rank(a) - rank(b);
  return direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
}

// Each takes a file and the numbers of the lines to keep, from 0 and in their order.
const REARRANGE = {
  csv(text, kept) {
    const [header, ...records] = text.match(/(?:"[^"]*"|[^\r"])*\r\n/g);
    return [header, ...kept.map((i) => records[i])].join("");
  },
  md: (text, kept) =>
    text.replace(/^(?:\| .*\n)+/m, (table) => {
      const [header, rule, ...lines] = table.match(/.*\n/g);
      return [header, rule, ...kept.map((i) => lines[i])].join("");
    }),
  // A large table comes in parts, each with some lines of a block of columns. The kept lines fill
  // each block's places in order, and a part that is left empty goes.
  tex(text, kept) {
    const line = /^(.*) % line (\d+) of block (\d+)\n/gm;
    const all = [...text.matchAll(line)];
    const waiting = Map.groupBy(
      kept.flatMap((i) => all.filter((each) => Number(each[2]) === i + 1)),
      (each) => each[3],
    );
    const parts = text.split(/(?<=\n)\n/).map((part, index) => {
      let isEmpty = part.search(line) >= 0;
      const filled = part.replace(line, (_, cells, number, block) => {
        const next = waiting.get(block)?.shift();
        isEmpty &&= !next;
        return next ? `${next[1]}\n` : "";
      });
      return isEmpty && index > 0 ? "" : filled;
    });
    return parts.filter(Boolean).join("\n");
  },
};

function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// Gives a function to call when the table has changed.
function downloadsOf(table, rows) {
  const holder = table.closest("figure")?.querySelector("[data-files]");
  if (!holder) return () => {};
  const links = [...holder.querySelectorAll("a")].map((link) => [link, link.href]);
  let files;
  return async () => {
    const contents = await (files ??= unpacked(holder.dataset.files));
    const kept = [...table.tBodies[0].rows].filter((row) => !row.hidden).map((row) => rows.indexOf(row));
    for (const [link, whole] of links) {
      const suffix = link.download.split(".").at(-1);
      URL.revokeObjectURL(link.href);
      link.href = table.matches(".sorted, .filtered")
        ? URL.createObjectURL(new Blob([REARRANGE[suffix](contents[suffix], kept)]))
        : whole;
    }
  };
}

function makeSortable(table, rows, changed) {
  const headings = [...table.tHead.rows[table.tHead.rows.length - 1].cells];
  let first = 0;
  for (const heading of headings) {
    const column = first;
    first += heading.colSpan;
    const button = document.createElement("button");
    button.type = "button";
    button.className = "sort";
    button.setAttribute("aria-label", `Sort by ${heading.textContent}`);
    heading.append(button);
    heading.addEventListener("click", (event) => {
      if (event.target.closest("a")) return;
      // A finger has no hover, so on a term it asks for the meaning.
      if (event.pointerType === "touch" && event.target.closest(".term")) return;
      const next = { ascending: "descending", descending: null };
      const was = heading.getAttribute("aria-sort");
      const order = was ? next[was] : "ascending";
      for (const each of headings) each.removeAttribute("aria-sort");
      const keyed = rows.map((row) => [keyOf(row.cells[column]), row]);
      if (order) {
        heading.setAttribute("aria-sort", order);
        keyed.sort(([a], [b]) => compare(a, b, order === "ascending" ? 1 : -1));
      }
      table.classList.toggle("sorted", Boolean(order));
      table.tBodies[0].append(...keyed.map(([, row]) => row));
      changed();
    });
  }
}

// Every word must occur. A number starts where a number does, so "4 KiB" is not in "64 KiB".
function patternsOf(query) {
  const words = query.toLowerCase().match(/\d+ ?(?:[kmgt]i?b?|b)(?=\s|$)|\S+/g) ?? [];
  return words.map((word) => {
    const literal = word.replace(/[^\p{L}\p{N}\s_]/gu, (c) => `\\u{${c.codePointAt(0).toString(16)}}`);
    const spaced = literal.replace(/^(\d+) ?(?=[kmgtb])/, "$1 ?");
    return new RegExp(/^\d/.test(word) ? `(?<![\\d.]|\\d,)${spaced}` : spaced, "u");
  });
}

function addFilter(table, rows, changed) {
  const input = document.createElement("input");
  Object.assign(input, { type: "search", placeholder: "Filter lines", autocomplete: "off" });
  input.setAttribute("aria-label", "Filter the lines of this table");
  const count = document.createElement("output");
  const bar = document.createElement("div");
  bar.className = "filter";
  bar.append(input, count);
  (table.closest(".scroll") ?? table).before(bar);

  const wordsOf = (row) => [
    ...[...row.cells].map(textOf).flatMap((text) => [text, text.replace(/(?<=\d),(?=\d{3})/g, "")]),
    ...[...row.querySelectorAll("a")].map((link) => decodeURIComponent(link.hash).replace("#variant-", "")),
    ...[...row.querySelectorAll("[data-flags]")].map((mark) => mark.dataset.flags),
  ];
  let texts;
  input.addEventListener("input", () => {
    texts ??= rows.map((row) => wordsOf(row).join("\n").toLowerCase());
    const patterns = patternsOf(input.value);
    rows.forEach((row, i) => (row.hidden = !patterns.every((pattern) => pattern.test(texts[i]))));
    table.classList.toggle("filtered", patterns.length > 0);
    const shown = rows.filter((row) => !row.hidden).length;
    count.textContent = patterns.length ? `${shown} of ${rows.length} lines` : "";
    changed();
  });
}

for (const table of document.querySelectorAll("main table")) {
  const rows = [...(table.tBodies[0]?.rows ?? [])];
  const changed = downloadsOf(table, rows);
  if (table.tHead && rows.length > 1) makeSortable(table, rows, changed);
  if (rows.length >= FILTERED_FROM_LINES) addFilter(table, rows, changed);
}
