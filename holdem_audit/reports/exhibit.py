"""A flagged hand as the replayer's script wants it. Amounts are worded here, never in the page."""

from typing import Any

from holdem_audit.model.games import GAMES
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Step
from holdem_audit.model.result import Finding, Result
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.outcome import Outcome, clipped
from holdem_audit.reports.timeline import Frame, frames_of, legal_range, stack_text
from holdem_audit.reports.walkthrough import assurances, setting


class Exhibit:
    def __init__(self, outcome: Outcome, result: Result | None) -> None:
        hand, ledger = (result.hand, result.ledger) if result else (None, None)
        self._frames = frames_of(hand, ledger, outcome.findings) if hand and ledger else []
        accounts = ledger.accounts if ledger else ()
        self._seat_of: dict[str | None, int] = {
            account.player: index for index, account in enumerate(accounts)
        }
        name = f"Hand {outcome.hand_id}" if outcome.hand_id else "The hand"
        self.data: dict[str, Any] = {
            "title": _text(f"{name} at {outcome.file}:{outcome.line} is {outcome.verdict}"),
            "setting": _text(setting(hand)) if hand else "",
            "note": " ".join(map(_text, assurances(hand, result)))
            if hand and result and self._frames
            else "This hand cannot be replayed; its lines are above.",
            "lines": outcome.lines(),
            "players": [
                {"name": _text(each.player), "position": each.position} for each in accounts
            ],
            "hero": next((index for index, each in enumerate(accounts) if each.is_hero), 0),
            "holeCards": GAMES[hand.game].hole_cards if hand and hand.game in GAMES else 0,
            "frames": self._as_changes(hand) if hand else [],
        }

    def place_of(self, finding: Finding) -> dict[str, int | None]:
        """The frame to open at, and the seat to point to."""
        holding = (index for index, frame in enumerate(self._frames) if finding in frame.findings)
        return {"frame": next(holding, 0), "player": self._seat_of.get(finding.player)}

    def _as_changes(self, hand: Hand) -> list[dict[str, Any]]:
        return [
            {
                "line": frame.line,
                "actor": self._seat_of.get(frame.player),
                "text": _text(f"{frame.player} {frame.text}" if frame.player else frame.text),
                "pot": hand.money(frame.pot),
                "boards": frame.boards,
                "places": _changed_places(hand, frame, self._frames[index - 1] if index else None),
                "faced": _faced(hand, frame.step) if frame.step else None,
            }
            for index, frame in enumerate(self._frames)
        ]


def _text(text: str) -> str:
    return visible(clipped(text))


def _changed_places(hand: Hand, frame: Frame, before: Frame | None) -> dict[int, Any]:
    return {
        index: (stack_text(hand, stack), hand.money(wager) if wager else "", folded, cards)
        for index, (stack, wager, folded, cards) in enumerate(frame.places)
        if before is None or before.places[index] != frame.places[index]
    }


def _faced(hand: Hand, step: Step) -> dict[str, Any] | None:
    if step.to_call is None:
        return None
    faced: dict[str, Any] = {
        "pot": hand.money(step.pot_before),
        "toCall": hand.money(step.to_call),
        "range": legal_range(hand, step),
    }
    if step.action in ("bet", "raise") and step.min_to is not None and step.max_to is not None:
        sizes = {"least": step.min_to, "most": step.max_to, "to": step.to}
        faced["scale"] = {**sizes, "texts": [stack_text(hand, size) for size in sizes.values()]}
    return faced
