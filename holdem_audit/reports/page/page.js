// What the whole page shares. Text from a log only ever reaches it as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function goToSection(section) {
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

// A group of buttons is one stop for the Tab key, and the arrow keys move within it.
const roving = (() => {
  const buttonsIn = (group) => all("button:enabled", group).filter((each) => !each.closest("[hidden]"));

  function restAt(group, button = buttonsIn(group)[0]) {
    for (const each of all("button", group)) each.tabIndex = each === button ? 0 : -1;
  }

  for (const group of all("[data-roving]")) {
    const columns = +group.dataset.roving || 1;
    restAt(group);
    group.addEventListener("focusin", ({ target }) => restAt(group, target));
    group.addEventListener("keydown", (event) => {
      const sideways = group.matches("table") ? {} : { ArrowLeft: -1, ArrowRight: 1 };
      const moves = { ArrowUp: -columns, ArrowDown: columns, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
      const move = { ...moves, ...sideways }[event.key];
      if (!move || event.altKey) return;
      event.preventDefault();
      const buttons = buttonsIn(group);
      buttons[Math.max(0, Math.min(buttons.length - 1, buttons.indexOf(event.target) + move))].focus();
    });
  }
  return { restAt };
})();

// On a narrow screen a row wraps, and each of its figures carries its heading.
for (const grid of all("table:has(thead)")) {
  const headings = all("th", grid).map((heading) => heading.textContent);
  for (const cell of all("td", grid)) cell.dataset.heading = headings[cell.cellIndex];
}

for (const grid of all("table[data-fold]")) {
  const rows = all("tbody tr", grid);
  const rest = rows.slice(8);
  if (rest.length < 2) continue;
  const button = element("button", "link more");
  button.onclick = () => {
    const folds = !rest[0].hidden;
    for (const row of rest) row.hidden = folds;
    button.textContent = folds ? `Show all ${rows.length} ${grid.dataset.fold}` : "Show fewer";
    button.ariaExpanded = !folds;
    roving.restAt(grid);
  };
  button.click();
  grid.after(button);
}

// The address holds the finding and the filters, which a jump to a section must not replace.
for (const link of all("nav a")) {
  link.onclick = (event) => {
    event.preventDefault();
    const section = byId(link.hash.slice(1));
    goToSection(section.hidden ? byId("findings") : section);
  };
}
