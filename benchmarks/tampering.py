"""Edit real hands so that they are certainly wrong, and count the edits that are noticed.

    python benchmarks/tampering.py CORPUS... [--each N] [--hands N] [--seed S] [--show]

It prints a table by kind and format, in Markdown, and exits 1 if under 99.5% are noticed.
"""

import argparse
import difflib
import sys
from collections import Counter, defaultdict
from pathlib import Path

from forgery.kinds import KINDS
from forgery.trials import PAIRS, Trial, legal_hands, trials

TARGET = 0.995
Counts = dict[str, Counter[str]]


def cell(counts: Counter[str]) -> str:
    made = counts["noticed"] + counts["missed"]
    if counts["missed"]:
        return f"**{counts['noticed']:,}/{made:,}**"
    return f"{made:,}" if made else ""


def print_table(rows: dict[str, Counts], formats: list[str]) -> None:
    """A cell has the edits made, and before them those noticed if that is fewer."""
    print("| Edit |", " | ".join(formats), "| All |")
    print("|---|" + "---:|" * (len(formats) + 1))
    totals = {name: sum((row[name] for row in rows.values()), Counter[str]()) for name in formats}
    for label, row in (*rows.items(), ("All", totals)):
        cells = [row[name] for name in formats]
        print(f"| {label} |", " | ".join(map(cell, [*cells, sum(cells, Counter[str]())])), "|")


def print_trial(label: str, trial: Trial) -> None:
    print(f"{trial.outcome}: {label} at {trial.original.file}:{trial.original.line}")
    texts = (record.text.splitlines() for record in (trial.original, trial.forged))
    for line in difflib.ndiff(*texts):
        if line[0] in "+-":
            print("   ", line[:200])
    for finding in trial.result.findings:
        print(f"    = {finding.severity} {finding.rule}: {finding.message}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--each", type=int, default=30, help="edits of each kind in each format")
    parser.add_argument("--hands", type=int, default=3000, help="hands drawn from each format")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="only the kinds with this in their name")
    parser.add_argument("--show", action="store_true", help="an example of each miss")
    arguments = parser.parse_args()
    hands = legal_hands(arguments.corpus, arguments.hands, arguments.seed)
    rows: dict[str, Counts] = defaultdict(lambda: defaultdict(Counter))
    for names in (*((name,) for name in KINDS), *PAIRS):
        if arguments.only not in " ".join(names):
            continue
        label = names[0] if len(names) == 1 else f"another, and {names[-1]}"
        most = arguments.each if len(names) == 1 else max(1, arguments.each // 5)
        for name, pool in hands.items():
            counts = rows[label][name]
            for trial in trials(pool, names, most, arguments.seed):
                counts[trial.outcome] += 1
                if arguments.show and trial.outcome != "noticed" and counts[trial.outcome] == 1:
                    print_trial(" and ".join(names), trial)
    print_table(rows, list(hands))
    total = sum((counts for row in rows.values() for counts in row.values()), Counter[str]())
    made = total["noticed"] + total["missed"]
    share = total["noticed"] / (made or 1)
    print(f"\n{total['noticed']:,} of {made:,} edits noticed ({share:.2%}).")
    print(f"{total['garbled']:,} more made their hand unreadable, and are not counted.")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
