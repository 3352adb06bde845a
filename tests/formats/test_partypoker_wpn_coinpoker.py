"""What must hold for every layout of partypoker, WPN and CoinPoker."""

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

import holdem_audit as ha

LAYOUTS = ("partypoker", "partypoker-export", "wpn", "wpn-old", "coinpoker")
NAMES = [
    *("Player", "Player 2", "Player1", "Table", "Seat 1", "Main", "Main Pot", "Board", "Game"),
    *("wins", "balance", "folds", "x folds", "posts", "caps", "allin", "ALLIN", "chips", "USD"),
    *("7", "10", "25", "300", "0.10", "1 000", "Kd", "9c 8h", "A", "e", "Wren 2", "Orla."),
    *("dr. no", "a: b", "x (5)", "(big blind)", "[x]", "$5", "*star", "-", "6-max", "élan"),
]

each_layout = pytest.mark.parametrize("layout", LAYOUTS)


@each_layout
def test_a_name_is_kept_whole(layout):
    for text in sample_hands(layout):
        others = nets(audit_edited(text))
        own = others.pop("Marlow")
        for name in NAMES:
            result = audit_edited(text, {"Marlow": name})
            assert result.findings == (), name
            assert nets(result) == others | {name: own}


@each_layout
def test_text_that_stops_early_is_not_accused(layout):
    for text in sample_hands(layout)[:2]:
        for end in range(text.index("Seat 2:"), len(text), 7):
            assert audit_edited(text[:end]).verdict in ("incomplete", "legal"), text[end - 60 : end]


@each_layout
@pytest.mark.parametrize("damage", ["opening", "middle", "end"])
def test_only_the_damaged_hand_is_lost(layout, damage):
    first, second, *rest = sample_hands(layout)
    damaged = {
        "opening": second.replace("Hand", "Hnad", 1).replace("started", "strated"),
        "middle": second.replace("Orla", "Orla tips the dealer [5]\nOrla", 2),
        "end": second[: second.index("Seat 7")],
    }[damage]
    verdicts = [each.verdict for each in ha.audit_text("\n".join([first, damaged, *rest]))]
    assert [verdict == "legal" for verdict in verdicts] == [True, False, *[True] * len(rest)]


@each_layout
@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n", "\n\n", "\n\0"])
def test_hands_need_no_blank_line_or_clean_line_ends(layout, line_end):
    hands = sample_hands(layout)
    results = ha.audit_text("".join(hands).replace("\n", line_end))
    assert [each.findings for each in results] == [()] * len(hands)
    assert list(map(nets, results)) == [nets(audit_edited(text)) for text in hands]


@each_layout
def test_no_line_of_play_can_go_missing(layout):
    """A line that only hands back an unmatched bet may go, as it changes nobody's net."""
    for text in sample_hands(layout):
        whole, lines = audit_edited(text), text.split("\n")
        for event in whole.hand.events:
            if type(event).__name__ in ("Post", "Action", "Board", "Collect"):
                rest = lines[: event.line - 1] + lines[event.line :]
                result = audit_edited("\n".join(rest))
                if result.verdict == "legal":
                    assert "side pot" in lines[event.line - 1]
                    assert nets(result) == nets(whole)


@each_layout
def test_a_damaged_seat_is_not_taken_for_chat(layout):
    text = sample_hands(layout)[0]
    result = audit_edited(text, {"\nSeat 2: Tobiah (": "\nSeat 4: Ulysse ( ?\nSeat 2: Tobiah ("})
    assert first_finding(result) == ("unreadable", "unknown-line")


def test_each_hand_of_a_mixed_file_goes_to_its_own_room():
    rooms = (*LAYOUTS, "888", "winamax", "partypoker", "fulltilt", "wpn")
    hands = [(room.partition("-")[0], text) for room in rooms for text in sample_hands(room)[:2]]
    results = ha.audit_text("\n".join(text for _, text in dict.fromkeys(hands)))
    found = [(each.hand.site, each.findings) for each in results]
    assert found == [(site, ()) for site, _ in dict.fromkeys(hands)]
