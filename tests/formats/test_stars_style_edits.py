import pytest
from edits import EDITS, unnoticed
from shared_data import CORPUS, needs_corpus


@needs_corpus
@pytest.mark.parametrize("kind", EDITS)
@pytest.mark.parametrize("folder", ["pokerstars", "ggpoker"])
def test_edits_are_noticed(folder, kind):
    made, passed = unnoticed([CORPUS / folder], kind)
    assert made > 50
    assert passed == []
