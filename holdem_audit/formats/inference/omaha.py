"""Tell five-card and six-card Omaha from four, where a log has one name for them all."""

from holdem_audit.model.events import Dealt, Muck, Show
from holdem_audit.parsing.draft import Draft


def count_omaha_cards(draft: Draft) -> None:
    """The cards dealt tell, or else those shown. Hands of several sizes are for the rules."""
    game: str = draft.fields.get("game") or ""
    if game not in ("omaha", "omaha-hi-lo"):
        return
    dealt = [each.cards for each in draft.events if isinstance(each, Dealt) and each.cards]
    seen = dealt or [each.cards for each in draft.events if isinstance(each, (Show, Muck))]
    sizes = {len(cards) for cards in seen if len(cards) > 3}
    if sizes in ({5}, {6}):
        draft.fields["game"] = game.replace("omaha", f"omaha{sizes.pop()}")
