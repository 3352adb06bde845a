"""A room's new line is in every hand, and must not bury the other findings."""

import json

from command_line import run
from hand_texts import hand

FOLD = "Bram: folds\n"


def test_check_warns_once_for_each_shape_with_a_count():
    lines = [f'{name} whispers, "{name}!"' for name in ("Odile", "Bram", "Ñico")] + ["Break soon"]
    hands = [hand(n).replace("\n" + FOLD, f"\n{FOLD}{line}\n") for n, line in enumerate(lines, 1)]
    result = run("check", "-", "--format=json", "--select=unknown-line", stdin="\n\n".join(hands))
    report = json.loads(result.stdout)
    assert (result.exit_code, report["summary"]["legal"]) == (0, 4)
    assert [
        (each["hand_id"], each["message"].partition("; ")[2]) for each in report["findings"]
    ] == [
        ("1", "3 lines of this shape in all"),
        ("4", "1 line of this shape in all"),
    ]
