"""One name in the tables is one person, and stays text."""

from shared_data import SAMPLES
from written_hands import Dealer

import holdem_audit as ha


def test_in_an_anonymous_room_only_the_hero_outlasts_a_hand():
    tables = ha.load(SAMPLES / "formats" / "ignition.txt")
    players = tables.players
    assert tables.hands.anonymous.all() and len(tables.hands) > 1
    assert set(players[players.is_hero].player) == {"Hero"}
    assert players[~players.is_hero].player.is_unique
    for other in (tables.actions, tables.pots, tables.pots.explode("eligible")):
        name = "player" if other is tables.actions or other is tables.pots else "eligible"
        joined = other.merge(players, left_on=["hand_key", name], right_on=["hand_key", "player"])
        assert len(joined) == len(other) > 0


def test_a_finding_names_its_player_as_the_other_tables_do(tmp_path):
    hand = Dealer(players=2).hand().replace("Ada", "Dealer").replace("Bo", "Big Blind")
    (tmp_path / "a.txt").write_text(hand.replace("posts small blind $10", "posts small blind $9"))
    tables = ha.load(tmp_path)
    assert tables.findings.player[0] == "Hero"
    assert list(tables.players.player) == ["Hero", "Big Blind #900000107"]


def test_a_notebook_shows_each_table_and_runs_no_name(tmp_path):
    (tmp_path / "a.txt").write_text(Dealer().hand().replace("Cy", "<script>"))
    html = ha.load(tmp_path)._repr_html_()
    assert "<b>players</b>: 4 rows" in html
    assert "&lt;script&gt;" in html and "<script>" not in html
