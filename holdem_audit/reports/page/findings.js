// Filters the findings, opens one or a chosen hand, and keeps all that in the page's address.
(() => {
  const rows = all("#list tbody tr");
  const controls = Object.fromEntries(all("select[data-key]").map((each) => [each.dataset.key, each]));
  const keys = Object.keys(controls);
  if (rows.length) controls.q = byId("filter-text");
  const matching = searchIn(
    rows.map((row, index) => {
      const cells = [...row.cells].map((cell) => cell.textContent);
      return [...cells, row.dataset.severity, row.dataset.room, data.findings[index].words].join(" ");
    }),
  );
  // The filters, then `finding` (counted from 1) or `hand`, and `step`. Each is text, or absent.
  let state = {};
  let opener;

  function remember(changes) {
    state = Object.fromEntries(Object.entries({ ...state, ...changes }).filter(([, value]) => (value ?? "") !== ""));
    history.replaceState(null, "", `#${new URLSearchParams(state)}`);
  }

  function filter() {
    for (const [key, control] of Object.entries(controls)) {
      const value = state[key] ?? "";
      // A file's findings may all be past the limit of the list.
      if (control.options && ![...control.options].some((each) => each.value === value)) control.add(new Option(value, value));
      if (control.value !== value) control.value = value;
    }
    const found = matching(state.q ?? "");
    rows.forEach((row, index) => {
      row.hidden = !found[index] || keys.some((key) => state[key] && row.dataset[key] !== state[key]);
    });
    for (const tile of all(".tile[data-verdict]")) tile.ariaPressed = tile.dataset.verdict === state.verdict;
    const unlisted = data.unlisted ? `; ${data.unlisted.toLocaleString("en")} more are not listed` : "";
    if (rows.length) byId("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}${unlisted}`;
  }

  function open() {
    const wanted = rows[state.finding - 1];
    const row = wanted && !wanted.hidden ? wanted : rows.find((each) => !each.hidden);
    const fallback = row ? undefined : document.querySelector("#chosen button")?.dataset.hand;
    const hand = data.hands[+state.hand] ? +state.hand : fallback;
    const step = /^\d+$/.test(state.step) ? +state.step : null;
    const stepped = (to) => remember({ step: to });
    for (const each of all("#list [aria-current], [data-hand][aria-current]")) each.ariaCurrent = null;
    if (row) roving.restAt(byId("list"), row.querySelector("button"));
    if (hand !== undefined) {
      for (const each of all(`[data-hand="${hand}"]`)) each.ariaCurrent = true;
      replayer.open({ hand }, "", step, stepped);
    } else if (row) {
      row.ariaCurrent = true;
      replayer.open(data.findings[rows.indexOf(row)], row.querySelector(".message").textContent, step, stepped);
    } else byId("replayer").hidden = true;
  }

  function choose(changes) {
    remember({ finding: null, hand: null, step: null, ...changes });
    open();
  }

  function enter(button, changes) {
    choose(changes);
    opener = button;
    goToSection(byId("replayer"));
  }

  function refilter(changes) {
    remember(changes);
    filter();
    choose({ finding: rows[state.finding - 1]?.hidden ? null : state.finding });
  }

  function followAddress() {
    state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    filter();
    open();
    const current = document.querySelector("#list [aria-current]");
    if (current) current.closest(".scroll").scrollTop = current.offsetTop - 40;
    if ((state.finding || state.hand) && !byId("replayer").hidden) goToSection(byId("replayer"));
    else if (Object.keys(controls).some((key) => state[key])) goToSection(byId("findings"));
  }

  for (const [key, control] of Object.entries(controls)) control.oninput = () => refilter({ [key]: control.value });
  rows.forEach((row, index) => {
    const button = row.querySelector("button");
    row.onclick = () => enter(button, { finding: index + 1 });
    button.onfocus = () => row.ariaCurrent || choose({ finding: index + 1 });
  });
  for (const button of all("[data-hand]")) button.onclick = () => enter(button, { hand: button.dataset.hand });
  for (const button of all("[data-filter]")) {
    button.onclick = () => {
      refilter(Object.fromEntries(Object.keys(controls).map((key) => [key, button.dataset[key]])));
      goToSection(byId("findings"));
    };
  }
  byId("replayer").addEventListener("keydown", ({ key }) => {
    if (key === "Escape") (document.querySelector("#list [aria-current] button") ?? opener)?.focus();
  });
  window.addEventListener("hashchange", followAddress);
  followAddress();
})();
