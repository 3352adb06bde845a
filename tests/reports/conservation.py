"""What must hold of the frames of any hand."""

from holdem_audit.model.result import Verdict
from holdem_audit.reports.timeline import frames_of


def assert_chips_are_conserved(result):
    ledger = result.ledger
    frames = frames_of(result.hand, ledger, result.findings)
    is_legal = result.verdict is Verdict.LEGAL
    for frame in frames:
        held = sum(place.stack + place.wager for place in frame.places)
        assert held + sum(frame.pots) + frame.room == sum(ledger.stacks), frame.text
        assert min(*frame.pots, *(place.wager for place in frame.places)) >= 0, frame.text
        if is_legal and frame.step and frame.step.amount:
            assert frame.pot == frame.step.pot_before + frame.step.amount, frame.text
    if ledger.total_pot is not None:
        ends = [account.stack + account.net for account in ledger.accounts]
        assert [place.stack for place in frames[-1].places] == ends, "the last stacks"
    if is_legal:
        assert frames[-1].pot == 0, "the last pot"
        taken = (ledger.rake or 0) + (ledger.fees or 0) - ledger.house_money
        assert frames[-1].room == taken - sum(ledger.cash_outs), "the room's share"
