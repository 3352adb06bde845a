import pytest
from small_summaries import HEADS_UP, LAST_HAND, fulltilt, loaded, stars

import holdem_audit as ha

POOL, MISMATCH = "prize-pool", "tournament-mismatch"
THIRDS = [f"{n}: P{n} (Peru), $3.33 (33.333%)" for n in (1, 2, 3)]
FIELD = [f"{n}: P{n} (Peru)," for n in range(3, 13)]
KNOCKOUT = ("1: Ada (Fiji), $9.00 (75%)", "2: Bo (Peru), $3.00 (25%)", *FIELD[:2])
BO_IS_FIFTH = LAST_HAND.replace("2nd", "5th").replace("Ada wins the t", 'Ada said, "')

CASES = {
    "honest": ([stars(*HEADS_UP), LAST_HAND], []),
    "a prize too small": (
        [stars(*HEADS_UP).replace("$9.20 (", "$9.19 (")],
        [(POOL, "9.20", "9.19")],
    ),
    "a pool too small": ([stars(*HEADS_UP, pool="$9.00")], [(POOL, "9", "9.20")]),
    "full tilt": (
        [fulltilt("1: Ada, $21", "2: Bo", "Bo finished in 2nd place")],
        [(POOL, "20", "21")],
    ),
    "rounded shares": ([stars(*THIRDS, pool="$10.00")], []),
    "money added": (
        [stars(*HEADS_UP, pool="$4.20", more=["$5.00 added to the prize pool by us"])],
        [],
    ),
    "a pool with its bounties": ([stars(*KNOCKOUT, pool="$18.40")], []),
    "a prize shaved in a full pool": (
        [
            stars(
                "1: Ada (Fiji), $12.80 (75%)",
                "2: Bo (Peru), $4.60 (25%)",
                *FIELD[:2],
                pool="$18.40",
            )
        ],
        [(POOL, "18.40", "17.40")],
    ),
    "unfinished": ([stars("1: Ada (Iceland), still playing", "2: Bo (Peru), $2.00 (20%)")], []),
    "a list cut short": ([fulltilt("1: Ada, $12", "Ada finished in 1st place")], []),
    "tickets": ([stars("1: Ada (Iceland), $7 Ticket", "2: Bo (Peru), $1.00 (10%)")], []),
    "a seat that is not listed": (
        [stars("1: Ada (Iceland),", "2: Bo (Peru), $1.00 (10%)", more=["Target Tournament #7499"])],
        [],
    ),
    "a fraction of a play chip": (
        [
            stars("1: Ada (Iceland), 920 (100%)", "2: Bo (Peru),", buy_in="460/40", pool="920"),
            LAST_HAND.replace("$4.60+$0.40 USD", "460+40").replace("$9.20", "920.50"),
        ],
        [],
    ),
    "another buy-in": (
        [stars(*HEADS_UP, buy_in="$4.60/$0.90"), LAST_HAND],
        [(MISMATCH, "5", "5.50")],
    ),
    "a buy-in with its bounty": ([stars(*HEADS_UP), LAST_HAND.replace("$4.60+", "$2+$2.60+")], []),
    "another prize": (
        [stars(*HEADS_UP), LAST_HAND.replace("$9.20", "$9.90")],
        [(MISMATCH, "9.90", "9.20")],
    ),
    "places swapped": (
        [stars("1: Bo (Peru), $9.20 (100%)", "2: Ada (Iceland),"), LAST_HAND],
        [(MISMATCH, "2", "1"), (MISMATCH, "1", "2")],
    ),
    "pushed down by late entries": (
        [stars(HEADS_UP[0], "2: Cy (Peru),", *FIELD, "13: Bo (Peru),"), BO_IS_FIFTH],
        [],
    ),
    "written before a re-entry": (
        [stars("1: Bo (Peru), still playing", "2: Ada (Iceland),"), LAST_HAND],
        [],
    ),
    "an early and a final summary": (
        [stars("1: Bo (Peru), still playing", "2: Ada (Iceland), still playing"), stars(*HEADS_UP)],
        [],
    ),
    "two final summaries": (
        [stars(*HEADS_UP), stars(*HEADS_UP).replace("9.20", "8.20")],
        [(MISMATCH, "9.20", "8.20")],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_stream_and_a_dataset_find_the_same_faults(case, tmp_path):
    texts, expected = CASES[case]
    stored = loaded(tmp_path, *texts).findings[["rule", "expected", "actual"]]
    found = [
        (e.rule, e.expected, e.actual) for result in ha.audit(tmp_path) for e in result.findings
    ]
    assert found == expected
    assert [tuple(each) for each in stored.to_numpy()] == expected


def test_they_can_be_left_out_like_any_rule():
    text = stars(*HEADS_UP).replace("$9.20 (", "$8.20 (") + LAST_HAND
    for ignored, left in ((POOL, MISMATCH), (MISMATCH, POOL)):
        results = ha.audit_text(text, ignore=[ignored])
        assert [(e.verdict, e.findings[0].rule) for e in results if not e.hand] == [
            ("illegal", left)
        ]
