// Explains the glossary's terms, the flags and the cells' hints in place: by hover, focus or touch.

const terms = new Map();
for (const name of document.querySelectorAll("#glossary dt")) {
  const term = {
    name: name.textContent,
    meaning: name.nextElementSibling.textContent,
    onlyAsLabel: "onlyAsLabel" in name.dataset,
  };
  for (const spelling of name.dataset.spellings.split("|")) terms.set(spelling.toLowerCase(), term);
}
const explained = (term) => `${term.name}: ${term.meaning}`;

function markTerms() {
  const spellings = [...terms.keys()]
    .sort((a, b) => b.length - a.length)
    .map((spelling) => spelling.replace(/[^\w\s]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\w/.@-])(${spellings.join("|")})s?(?![\\w/@-])`, "gi");
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);

  // Once in each step, table or stretch under a heading is enough, but every column's heading.
  const seen = new Map();
  let heading = document.body;
  for (const node of nodes) {
    const parent = node.parentElement;
    heading = parent.closest("h1, h2, h3") ?? heading;
    if (parent.closest("a, button, code, h1, h2, h3, pre, style, summary, svg, option, #glossary")) continue;
    const scope = parent.closest("th, tbody, [data-case], details, article") ?? heading;
    if (!seen.has(scope)) seen.set(scope, new Set());
    const text = node.data;
    const found = [...text.matchAll(pattern)].filter((match) => {
      const term = terms.get(match[1].toLowerCase());
      const after = text.slice(match.index + match[0].length);
      const isLabel = /(^|[:,] )$/.test(text.slice(0, match.index)) && /^($|,| \()/.test(after);
      if (seen.get(scope).has(term) || (term.onlyAsLabel && !isLabel)) return false;
      return seen.get(scope).add(term);
    });
    for (const match of found.reverse()) {
      const words = node.splitText(match.index);
      words.splitText(match[0].length);
      const mark = document.createElement("span");
      Object.assign(mark, { className: "term", tabIndex: 0 });
      mark.dataset.hint = explained(terms.get(match[1].toLowerCase()));
      words.replaceWith(mark);
      mark.append(words);
    }
  }
}

// The browser's own tooltips show neither on focus nor by touch.
function adoptHints() {
  for (const cell of document.querySelectorAll("main td[title], main th[title]")) {
    cell.dataset.hint = cell.title;
    cell.removeAttribute("title");
  }
  for (const mark of document.querySelectorAll("[data-flags]")) {
    const cell = mark.closest("td");
    const flags = mark.dataset.flags.split("|").map((flag) => {
      const term = terms.get(flag.toLowerCase());
      return term ? explained(term) : flag;
    });
    cell.dataset.hint = [cell.dataset.hint, ...flags].filter(Boolean).join("\n");
  }
}

// One box for all, fixed to the window, so that no scrolling box clips it.
const tip = document.createElement("div");
Object.assign(tip, { id: "tip", hidden: true });
tip.setAttribute("role", "tooltip");
document.body.append(tip);
let owner = null;

function show(element) {
  owner?.removeAttribute("aria-describedby");
  owner = element;
  tip.hidden = !owner;
  if (!owner) return;
  owner.setAttribute("aria-describedby", tip.id);
  tip.textContent = owner.dataset.hint;
  tip.style.left = "0";
  const margin = 6;
  const { clientWidth, clientHeight } = document.documentElement;
  const [at, box] = [owner.getBoundingClientRect(), tip.getBoundingClientRect()];
  const fitsBelow = at.bottom + box.height + margin < clientHeight;
  tip.style.left = `${Math.max(margin, Math.min(at.left, clientWidth - box.width - margin))}px`;
  tip.style.top = `${fitsBelow ? at.bottom + 2 : Math.max(margin, at.top - box.height - 2)}px`;
  tip.hidden = at.bottom < 0 || at.top > clientHeight;
}

const showFor = (event) => show(event.target.closest?.("[data-hint]") ?? null);
document.addEventListener("pointerover", (event) => event.pointerType !== "touch" && showFor(event));
document.addEventListener("pointerup", showFor);
document.addEventListener("focusin", showFor);
document.addEventListener("focusout", (event) => event.target === owner && show(null));
document.addEventListener("keydown", (event) => event.key === "Escape" && show(null));
document.addEventListener("scroll", () => owner && show(owner), { capture: true, passive: true });

if (terms.size) markTerms();
adoptHints();
