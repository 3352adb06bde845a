"""Every fault, by the name of the rule that it breaks."""

from dataclasses import replace

from holdem_audit.generator import betting_faults, blind_faults, card_faults, pot_faults
from holdem_audit.generator.faulty import FaultyDealer
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.text_faults import EDITS

DEALERS: dict[str, type[FaultyDealer]] = {
    dealer.rule: dealer
    for module in (blind_faults, betting_faults, pot_faults, card_faults)
    for dealer in module.DEALERS
}
FAULTS = (*DEALERS, *EDITS)


def fit_to_fault(options: DealOptions) -> DealOptions:
    """Keep to the tables at which the fault can happen. Raises ValueError if there are none."""
    rule = options.fault
    if rule is None or rule in EDITS:
        return options
    if rule not in DEALERS:
        from holdem_audit.rules.catalogue import rule_named

        raise ValueError(f"no single hand can break {rule_named(rule).name}")
    dealer = DEALERS[rule]
    structures = tuple(each for each in options.structures if each in dealer.structures)
    plays = tuple(each for each in options.plays if each in dealer.plays)
    if not structures or not plays:
        needed = dealer.plays if structures else dealer.structures
        raise ValueError(f"{rule} can be broken only in {' or '.join(needed)} games")
    if options.players and options.players < dealer.fewest_players:
        raise ValueError(f"it takes {dealer.fewest_players} players or more to break {rule}")
    return replace(options, structures=structures, plays=plays)
