// One chart for winnings and one for fairness; a row of the table beside each picks what it draws.
(() => {
  const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(name);
  const axis = (more) => ({
    stroke: colour("--quiet"),
    grid: { stroke: colour("--line"), width: 1 },
    ticks: { show: false },
    labelFont: "12px system-ui, sans-serif",
    ...more,
  });
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
  const amounts = (label) => axis({ label, size: 60, values: (_, ticks) => ticks.map(compact.format) });
  const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((p) => [1, 2, 5].map((n) => n * 10 ** p));

  // `describe` gives uPlot's options and data for a row. Returns a function that redraws.
  function chart(id, tableId, describe) {
    const box = byId(id);
    const rows = all(`#${tableId} tbody tr`);
    const drawable = rows.filter((row) => row.querySelector("button"));
    let plot, current;
    const size = () => ({ width: box.clientWidth, height: 260 });
    function draw(row = current) {
      current?.removeAttribute("aria-current");
      (current = row).setAttribute("aria-current", "true");
      const [options, columns] = describe(rows.indexOf(row), row.cells[0].textContent);
      plot?.destroy();
      plot = new uPlot({ ...size(), ...options }, columns, box);
    }
    for (const row of drawable) row.onclick = () => draw(row);
    if (drawable.length) {
      draw(drawable.find((row) => row.querySelector(".error")) ?? drawable[0]);
      window.addEventListener("resize", () => plot.setSize(size()));
    }
    return draw;
  }

  const redraw = chart("winnings-chart", "curves", (index, player) => {
    const { unit, hands, money, blinds } = data.curves[index];
    const inBlinds = byId("curve-unit").value === "blinds";
    const [net, expected, showdown] = inBlinds ? blinds : money;
    const lines = [
      [net, { label: "Net", stroke: colour("--good"), width: 2 }],
      [showdown, { label: "At showdown", stroke: colour("--link") }],
      [net.map((total, at) => total - showdown[at]), { label: "Without showdown", stroke: colour("--bad") }],
      [expected, { label: "Expected", stroke: colour("--second"), width: 2, dash: [6, 4] }],
    ].slice(0, data.equity ? 4 : 3);
    const options = {
      title: player,
      scales: { x: { time: false } },
      axes: [axis({ label: "Hands, in the order played", incrs: WHOLE_STEPS, size: 28 }), amounts(inBlinds ? "big blinds" : unit)],
      series: [{ label: "Hand" }, ...lines.map(([, series]) => series)],
    };
    return [options, [hands, ...lines.map(([values]) => values)]];
  });
  byId("curve-unit")?.addEventListener("input", ({ target }) => {
    for (const cell of all("#curves [data-blinds]")) {
      cell.dataset.money ??= cell.textContent;
      cell.textContent = cell.dataset[target.value];
    }
    redraw();
  });

  chart("fairness-chart", "tests", (index, name) => {
    const { labels, columns } = data.tests[index];
    const label = (position) => labels[position] ?? "";
    const bars = (align) => uPlot.paths.bars({ size: [0.4, 40], align });
    const series = (text, name, align) => ({ label: text, fill: colour(name), paths: bars(align), points: { show: false } });
    const longest = Math.max(...labels.map((text) => text.length));
    const options = {
      title: name,
      cursor: { drag: { x: false }, points: { show: false } },
      scales: {
        x: { time: false, range: [-0.6, labels.length - 0.4] },
        y: { range: (_, least, most) => [Math.min(0, least), most * 1.1 || 1] },
      },
      axes: [
        axis({ incrs: WHOLE_STEPS, size: 28, space: 7 * longest + 4, grid: { show: false }, values: (_, ticks) => ticks.map(label) }),
        amounts(),
      ],
      series: [
        { label: "Kind", value: (_, position) => label(position) },
        series("Seen", "--link", -1),
        series("Expected", "--second", 1),
      ],
    };
    return [options, [labels.map((_, position) => position), ...columns]];
  });
})();
