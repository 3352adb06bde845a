"""What Winamax, Full Tilt and 888poker share: no mark sets a name apart from the rest of a line."""

import pytest
from room_samples import audit_edited, nets, sample_hands

import holdem_audit as ha

HEROES = {"winamax": "Maëlle", "fulltilt": "Marlow", "888": "Marlow"}
AWKWARD_NAMES = [
    *("folds", "calls", "pot", "Seat 1", "Seat", "Table", "Board", "Dealt to", "shows", "won"),
    *("1", "10", "250", "0.10", "1 000", "888", "As", "Kd 8c", "Karo", "a", "k", "K", "e"),
    *("a: b", "J.R. Smith", "(button)", "x (5)", "[x]", "$5", "-", "*", "x folds", "big pot"),
    *("Wren 2", "Ulysse folds", "Sig", "Orla's", "First runout", "is all in"),
]

each_room = pytest.mark.parametrize("room", HEROES)


@each_room
def test_awkward_names_are_kept_whole(room):
    for text in sample_hands(room):
        expected = nets(audit_edited(text))
        net = expected.pop(HEROES[room])
        for name in AWKWARD_NAMES:
            result = audit_edited(text, {HEROES[room]: name})
            assert (name, result.findings) == (name, ())
            assert nets(result) == expected | {name: net}


@each_room
def test_one_damaged_hand_costs_no_other(room):
    first, second, *rest = sample_hands(room)
    for damaged in (
        second.replace(" ", "_", 5),
        second[second.index("Seat") + 7 :],
        second[: len(second) // 2],
    ):
        results = ha.audit_text("\n\n".join([first, damaged, *rest]))
        assert [result.verdict == "legal" for result in results] == [True, False] + [True] * len(
            rest
        )


@each_room
def test_a_hand_cut_short_is_never_accused(room):
    text = sample_hands(room)[0]
    for end in range(text.index("Seat 2"), len(text), 3):
        assert audit_edited(text[:end]).verdict in ("incomplete", "legal"), text[:end]


@each_room
@pytest.mark.parametrize("line_end", ["\r\n", "  \n", "\n\n"])
def test_line_endings_change_nothing(room, line_end):
    hands = sample_hands(room)
    results = ha.audit_text("".join(hands).replace("\n", line_end))
    assert [nets(result) for result in results] == [nets(audit_edited(text)) for text in hands]


def test_rooms_may_share_a_file():
    hands = [(room, text) for room in HEROES for text in sample_hands(room)]
    results = ha.audit_text("\n".join(text for _, text in hands))
    assert [(each.hand.site, each.verdict) for each in results] == [(r, "legal") for r, _ in hands]
