import shutil

from shared_data import SAMPLES

import holdem_audit as ha


def test_anonymous_rows_without_text_agree_with_a_copy_of_their_log(tmp_path):
    log, out = SAMPLES / "formats" / "ignition.txt", tmp_path / "out"
    hands = ha.export(log, out).hands
    shutil.rmtree(out / "source-text")
    ha.export(shutil.copy(log, tmp_path), out, rules="ignition")
    tables = ha.read(out)
    assert len(tables.hands) == hands
    assert not tables.findings.message.str.contains("other players").any()
