// Steps through one hand, beside its lines.
const replayer = (() => {
  let hand, entry, position, onStep;

  function markLine(number) {
    const source = byId("source");
    for (const row of source.children) {
      const current = +row.dataset.line === number;
      row.classList.toggle("current", current);
      if (current) source.scrollTop = row.offsetTop - source.clientHeight / 2;
    }
  }

  function show(wanted) {
    const end = hand.frames.length - 1;
    position = Math.max(0, Math.min(end, wanted));
    const frame = hand.frames[position];
    const isFault = position === entry.frame;
    table.draw(hand, position, isFault ? entry.player : null);
    markLine(isFault ? entry.line : frame.line);
    byId("caption").textContent = frame.text;
    byId("caption").className = isFault ? entry.severity : "";
    Object.assign(byId("step"), { max: end, value: position, ariaValueText: frame.text });
    // A button that is really disabled would drop the focus.
    byId("first").ariaDisabled = byId("back").ariaDisabled = position === 0;
    byId("last").ariaDisabled = byId("next").ariaDisabled = position === end;
  }

  function go(wanted) {
    if (byId("replayer").hidden || !hand?.frames.length) return;
    show(wanted);
    onStep(position === (entry.frame ?? 0) ? null : position);
  }

  function sourceRow([number, text]) {
    const row = element("div", number === entry.line ? "flagged" : "", text);
    row.dataset.line = number;
    row.onclick = () => {
      const lines = hand.frames.map((frame) => frame.line);
      go(lines.indexOf(Math.max(...lines.filter((line) => line <= number))));
    };
    return row;
  }

  // `chosen` is a finding's entry, or has a hand alone. `stepped` hears of each move.
  function open(chosen, message, step, stepped) {
    [entry, hand, onStep] = [chosen, data.hands[chosen.hand], stepped];
    const playable = Boolean(hand?.frames.length);
    const leftOut = entry.command ? "The hand is left out to keep this file small. To see it:" : "";
    const texts = {
      "hand-title": hand?.title ?? entry.title,
      "hand-setting": hand?.setting,
      "fault-rule": entry.rule,
      "fault-message": message,
      "rule-explanation": data.rules[entry.rule],
      "hand-note": hand?.note ?? leftOut,
      "hand-command": entry.command,
    };
    for (const [id, text] of Object.entries(texts)) byId(id).textContent = text ?? "";
    byId("replayer").hidden = false;
    byId("fault").className = entry.severity ?? "";
    byId("fault").hidden = byId("to-fault").hidden = !entry.rule;
    byId("play").hidden = !playable;
    byId("source").hidden = !hand;
    byId("source").replaceChildren(...(hand?.lines ?? []).map(sourceRow));
    if (playable) show(step ?? entry.frame ?? 0);
    else markLine(entry.line);
  }

  byId("first").onclick = () => go(0);
  byId("back").onclick = () => go(position - 1);
  byId("next").onclick = () => go(position + 1);
  byId("last").onclick = () => go(Infinity);
  byId("to-fault").onclick = () => go(entry.frame);
  byId("step").oninput = (event) => go(+event.target.value);
  document.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.target.matches("input, select");
    if (move && !isTaken) go(position + move);
  });
  return { open };
})();
