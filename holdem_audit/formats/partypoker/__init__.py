"""partypoker and its skins."""

from holdem_audit.formats.base import Listing

CLIENT = Listing("partypoker", f"{__name__}.client", ("Game #", "#Game No", "*****"))
EXPORT = CLIENT.variant("export", f"{__name__}.export", CLIENT.signs)
