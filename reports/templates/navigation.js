// Switches a study's page between its cases, opens the fold that a link leads into, and marks the
// place that is being read in the contents.

const buttons = [...document.querySelectorAll(".cases button")];
const select = document.querySelector(".chooser select");

function showCase(index) {
  // What is being read stays where it is, though the parts above it change their height.
  const headings = [...document.querySelectorAll("main :is(h1, h2, h3)")];
  const anchor = headings.find((each) => each.getBoundingClientRect().top > 0) ?? document.body;
  const top = anchor.getBoundingClientRect().top;
  for (const part of document.querySelectorAll("[data-case]")) {
    part.hidden = Number(part.dataset.case) !== index;
  }
  buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === index));
  if (select) select.selectedIndex = index;
  return anchor.getBoundingClientRect().top - top;
}

buttons.forEach((button, i) => button.addEventListener("click", () => showCase(i)));
select?.addEventListener("change", () => scrollBy(0, showCase(select.selectedIndex)));
for (const each of document.querySelectorAll(".cases, .chooser")) each.hidden = false;
if (select) showCase(select.selectedIndex); // a browser restores the choice on going back

function openTarget() {
  const target = document.querySelector(":target");
  let fold = target?.closest("details:not([open])");
  if (!fold) return;
  for (; fold; fold = fold.closest("details:not([open])")) fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", openTarget);
addEventListener("load", openTarget);

const entries = [...document.querySelectorAll('.contents a[href^="#"]')].map((link) => [
  link,
  document.getElementById(link.getAttribute("href").slice(1)),
]);
addEventListener("scroll", () => {
  const current = entries.findLast(([, part]) => part.getBoundingClientRect().top < innerHeight / 4);
  for (const [link] of entries) link.ariaCurrent = link === current?.[0] ? "location" : null;
});
