"""What forums, chats, e-mails and archives put around hands changes no reading."""

import pytest
from hand_texts import hand
from room_samples import sample_hands

import holdem_audit as ha


def quoted(text, marks="> "):
    return "".join(marks + line for line in text.splitlines(keepends=True))


PASTED = {
    "code tags": lambda text: f"Was this right?\n[code]{text.rstrip()}[/code]\nI lost $20\n",
    "tags apart": lambda text: f"[QUOTE=Zed;12]\n[CODE]\n{text}[/CODE]\n[/QUOTE]\nHm\n",
    "a tag after words": lambda text: f"Look at this [code]{text.rstrip()}[/code]",
    "words in the first line": lambda text: f"[21:04] zed: {text}",
    "words after a tag": lambda text: f"[code]{text.rstrip()}[/code] Was $4 too much?",
    "HTML": lambda text: f"<pre>{text.rstrip()}</pre>\n",
    "a fence": lambda text: f"Help\n```text\n{text}```\nThe pot was 35\n",
    "a tight fence": lambda text: f"```{text.rstrip()}```",
    "an e-mail's quoting": lambda text: f"On Monday Zed wrote:\n{quoted(text)}Call for $4.\n",
    "quoted twice": lambda text: quoted(text, "> > "),
    "a chat's quoting": lambda text: f">>> {text}",
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}


def reading(text):
    return [(each.verdict, each.findings, each.nets) for each in ha.audit_text(text)]


@pytest.mark.parametrize("way", PASTED)
@pytest.mark.parametrize("text", [hand(), sample_hands("winamax")[0], sample_hands("888")[0]])
def test_a_pasted_hand_reads_as_it_was_written(text, way):
    assert reading(PASTED[way](text)) == reading(text)


@pytest.mark.parametrize("way", PASTED)
def test_a_fault_in_a_pasted_hand_is_found_on_its_line(way):
    pasted = PASTED[way](hand().replace("calls $4", "calls $3"))
    [result] = ha.audit_text(pasted)
    line = pasted.replace("\xa0", " ").split("\n")[result.findings[0].line - 1]
    assert (result.findings[0].rule, line.endswith("calls $3")) == ("call-amount", True)


@pytest.mark.parametrize("way", ["code tags", "a fence", "an e-mail's quoting"])
def test_every_hand_of_a_thread_is_read(way):
    results = ha.audit_text("\n".join(PASTED[way](hand(number)) for number in (1, 2, 3)))
    assert [(each.hand.hand_id, each.verdict) for each in results] == [(n, "legal") for n in "123"]


@pytest.mark.parametrize(
    "prose",
    ["Should I have bet $20 with AsKd?", "Villain is 24/18.\n", "Thanks\nThe pot was $35\n"],
)
def test_prose_right_below_a_hand_is_one_warning(prose):
    [result] = ha.audit_text(hand() + prose)
    assert (result.verdict, [each.severity for each in result.findings]) == ("legal", ["warning"])


@pytest.mark.parametrize("line", ["Odile receives $4, I think\n", "Jackpot drop $1\n"])
def test_money_right_below_a_hand_is_not_taken_for_prose(line):
    assert ha.audit_text(hand() + line)[0].verdict == "unreadable"


def test_a_tag_in_chat_does_not_end_the_hand():
    text = hand().replace("*** SUMMARY", 'Odile said, "try [/code] here"\n*** SUMMARY')
    assert reading(text) == reading(hand())


@pytest.mark.parametrize("name", ["> Zed", "Zed```", "[b]Zed[/b]", "Zed\xa0Z"])
def test_a_name_that_looks_like_markup_is_kept(name):
    text = hand(a=name).replace(
        "*** SHOW DOWN", f"Uncalled bet ($0) returned to {name}\n*** SHOW DOWN"
    )
    assert name in ha.audit_text(text)[0].nets


@pytest.mark.parametrize(
    "separator",
    [
        "-" * 40,
        "**** **** ****",
        "=== 2 ===",
        "Hand #2",
        "Hand 2 of 3",
        "2.",
        "(2)",
        "───\n#2\n───",
    ],
)
@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_separators_and_numbering_raise_nothing(separator, gap):
    text = "".join(f"{separator}\n{hand(number)}{gap}" for number in (1, 2)) + f"{separator}\n"
    results = ha.audit_text(text, ignore=["button-move", "stack-continuity"])
    assert [(each.verdict, each.findings) for each in results] == [("legal", ())] * 2
