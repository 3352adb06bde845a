"""Screen a dataset for cheating."""

from holdem_audit.analysis.screening.leads import Screening
from holdem_audit.analysis.screening.screen import TABLES, screen_tables
from holdem_audit.dataset.opening import Dataset
from holdem_audit.dataset.reading import read_pieces


def screen_dataset(dataset: Dataset) -> Screening:
    return screen_tables(lambda: read_pieces(dataset, TABLES, "float"))
