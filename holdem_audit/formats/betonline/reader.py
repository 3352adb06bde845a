"""Read the hands of BetOnline's present client."""

from holdem_audit.formats.app_style.layout import app_format, take_rake_from_payments
from holdem_audit.formats.betonline import LISTING
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.parsing.draft import Draft


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    take_rake_from_payments(draft)


FORMATS = (app_format(LISTING, _finish),)
