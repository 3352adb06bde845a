from written_hands import Dealer

import holdem_audit as ha


def test_a_result_shows_its_verdict_findings_and_nets_with_names_as_text():
    text = Dealer().hand().replace("Bo", "<b>o").replace("small blind $10", "small blind $9")
    html = ha.audit_text(text)[0]._repr_html_()
    assert ": illegal." in html and "<td>error</td>" in html
    assert "<td>&lt;b&gt;o</td><td>-9</td>" in html and "<b>" not in html
