// Shades the starting hands by the chosen figure.
(() => {
  const cells = all("#grid button");
  if (!cells.length) return;
  const compact = new Intl.NumberFormat("en", { notation: "compact", signDisplay: "exceptZero" });
  const FIGURES = {
    played: [({ played, dealt }) => played / dealt, (share) => `${Math.round(100 * share)}%`],
    net: [({ net }) => +net, compact.format],
    dealt: [({ dealt }) => +dealt, (count) => count.toLocaleString("en", { notation: "compact" })],
  };

  function shade() {
    const [figure, words] = FIGURES[byId("grid-figure").value];
    const dealt = cells.filter((cell) => cell.dataset.dealt);
    const most = Math.max(...dealt.map((cell) => Math.abs(figure(cell.dataset)))) || 1;
    for (const cell of dealt) {
      const value = figure(cell.dataset);
      const strength = (55 * Math.abs(value)) / most;
      cell.lastChild.textContent = words(value);
      cell.style.background = `color-mix(in srgb, var(${value < 0 ? "--bad" : "--good"}) ${strength}%, var(--page))`;
    }
  }

  for (const cell of cells) {
    const { dealt, played, net } = cell.dataset;
    const figures = dealt ? `dealt ${dealt}, played ${played}, net ${net} big blinds` : "never dealt";
    cell.title = cell.ariaLabel = `${cell.firstChild.textContent}: ${figures}`;
    cell.onfocus = cell.onclick = () => (byId("grid-detail").textContent = cell.title);
  }
  byId("grid-figure").oninput = shade;
  shade();
})();
