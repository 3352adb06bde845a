"""Time `check` and `export` beside PokerKit, on the same real PokerStars hands.

    python benchmarks/speed.py FOLDER [--hands 50000] [--pokerkit-hands 2000]

Every figure is the CPU time of a whole process on one core, and the median of `--runs`. The three
programs take short turns, so that a machine whose speed varies treats them alike; that needs
Linux or macOS. PokerKit gets an even sample of the hands, as it would take minutes over all of
them, and its start-up is left out.
"""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import holdem_audit as ha

COMMAND = [sys.executable, "-m", "holdem_audit"]
TURN_SECONDS = 0.2
POKERKIT = """
import sys, time, warnings
from pokerkit import HandHistory

warnings.simplefilter("ignore")
hands = open(sys.argv[1], encoding="utf-8").read().split("\\n\\n\\n")
start, replayed = time.process_time(), 0
for text in hands:
    try:
        for history in HandHistory.from_pokerstars(text + "\\n\\n\\n"):
            replayed += 1
    except Exception:
        pass
print(replayed, time.process_time() - start, file=open(sys.argv[2], "w"), flush=True)
"""


def real_hands(folder: Path) -> list[str]:
    """The hands of the one kind that PokerKit reads: no-limit hold'em in English."""
    return [
        result.hand.text
        for result in ha.audit(folder)
        if result.verdict == "legal"
        and (result.hand.game, result.hand.structure) == ("holdem", "no-limit")
        and result.hand.text.startswith("PokerStars")
    ]


def save(path: Path, hands: list[str]) -> str:
    path.write_text("\n\n\n".join(hands) + "\n", encoding="utf-8")
    return str(path)


def cpu_seconds(command: list[str]) -> float:
    before = os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def wall_seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def cpu_seconds_in_turns(commands: list[list[str]]) -> list[float]:
    running = {}
    for index, command in enumerate(commands):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        process.send_signal(signal.SIGSTOP)
        running[index] = process
    seconds = [0.0] * len(commands)
    while running:
        for index, process in list(running.items()):
            os.kill(process.pid, signal.SIGCONT)
            time.sleep(TURN_SECONDS)
            os.kill(process.pid, signal.SIGSTOP)
            ended, status, usage = os.wait4(process.pid, os.WNOHANG)
            if ended and status:
                sys.exit(f"this failed: {commands[index]}")
            if ended:
                seconds[index] = usage.ru_utime + usage.ru_stime
                del running[index]
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="real PokerStars logs")
    parser.add_argument("--hands", type=int, default=50_000)
    parser.add_argument("--pokerkit-hands", type=int, default=2_000)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    hands = list(islice(cycle(real_hands(args.folder)), args.hands))
    sample = hands[:: max(1, len(hands) // args.pokerkit_hands)]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        log, one = save(scratch / "all.txt", hands), save(scratch / "one.txt", hands[:1])
        sampled = save(scratch / "sample.txt", sample)
        tally = scratch / "pokerkit.txt"
        runs = []
        for run in range(args.runs):
            _, check, export = cpu_seconds_in_turns(
                [
                    [sys.executable, "-c", POKERKIT, sampled, str(tally)],
                    [*COMMAND, "check", log, "--jobs", "1"],
                    [*COMMAND, "export", log, "-o", str(scratch / f"out{run}"), "--jobs", "1"],
                ]
            )
            replayed, seconds = tally.read_text().split()
            runs.append((len(sample) / float(seconds), len(hands) / check, len(hands) / export))
        print(f"PokerKit replayed {int(replayed):,} of {len(sample):,} hands, and gave up the rest")
        for index, task in enumerate(["PokerKit", "check", "export"]):
            rate = statistics.median(rates[index] for rates in runs)
            ratios = [rates[index] / rates[0] for rates in runs]
            ratio = f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
            print(f"{task:9}{rate:7,.0f} hands/s, {ratio} x PokerKit")
        start_up = statistics.median(wall_seconds([*COMMAND, "check", one]) for _ in range(9))
        print(f"check on one hand: {start_up:.2f} s of wall time")


if __name__ == "__main__":
    main()
