"""The share of real hands that are legal: python benchmarks/legal_share.py CORPUS...

Each corpus has a folder for each room. Those inside it whose names start with `edge` hold oddities.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import holdem_audit as ha


def share(verdicts: Counter[str]) -> str:
    supported = verdicts.total() - verdicts["unsupported"]
    return f"{verdicts['legal']:,} of {supported:,}" if supported else "-"


def row(name: str, folders: list[Path]) -> str:
    ordinary, oddities, games = Counter[str](), Counter[str](), set()
    for folder in folders:
        for result in ha.audit(folder):
            if result.hand:
                parts = Path(result.hand.file).relative_to(folder).parts
                is_oddity = any(part.startswith("edge") for part in parts[:-1])
                (oddities if is_oddity else ordinary)[result.verdict] += 1
                if result.verdict == "legal":
                    games.add(result.hand.game)
    return f"{name:14}{share(ordinary):>18}{share(oddities):>18}  {' '.join(sorted(games))}"


def main() -> None:
    rooms = defaultdict(list)
    for corpus in sys.argv[1:]:
        for folder in filter(Path.is_dir, Path(corpus).iterdir()):
            rooms[folder.name].append(folder)
    print(f"{'folder':14}{'ordinary':>18}{'oddities':>18}  games")
    for name, folders in sorted(rooms.items()):
        print(row(name, folders))


if __name__ == "__main__":
    main()
