"""Rooms whose logs are not read, most of them closed. They are listed to be named in a message."""

from holdem_audit.formats.base import UnreadRoom

UNREAD_ROOMS = (
    UnreadRoom(
        "Betfair's own client", ("*****",), r"\*{5} Betfair Poker Hand History .*\s+[NPF]?L"
    ),
    UnreadRoom("Boss Media", ("<HISTORY",), r"<HISTORY ID="),
    UnreadRoom("Cake", ("Hand#",), r"Hand#[A-Z\d]{10,} - "),
    UnreadRoom("Enet", ("Game #",), r"Game #\d+: .* - \d\d?:\d\d:\d\d \d+\.\d+\.\d{4}"),
    UnreadRoom("Entraction", ("Game #",), r"Game # \d+ - .* - Table "),
    UnreadRoom("Everest", ("<SESSION", "<HAND"), r"<(?:SESSION|HAND) time="),
    UnreadRoom("Everest, as a tracker exports it", ("EverestPoker",), r"EverestPoker Game #"),
    UnreadRoom(
        "Everleaf", ("Everleaf", "*****"), r"Everleaf Gaming Game #|\*{5} Hand history for game #"
    ),
    UnreadRoom("IGT", ('{"history"',), r'\{"history":\[\{"player"'),
    UnreadRoom("iPoker, as a tracker exports it", ("GAME #",), r"GAME #\d{6,}"),
    UnreadRoom(
        "Merge", ("<description", "<game"), r'<description type=".*" stakes=|<game id="\d+-\d+" '
    ),
    UnreadRoom(
        "Merge, as a tracker exports it", ("Merge Game", "MERGE_GAME"), r"\w+(?: Game)? #\d+-\d"
    ),
    UnreadRoom("Microgaming", ("<Game",), r'<Game (?:hhversion="\d" )?id="\d+" date='),
    UnreadRoom("Microgaming, as a tracker exports it", ("** Game",), r"\*\* Game ID \d"),
    UnreadRoom("PKR", ("Starting Hand",), r"Starting Hand #\d{6,}"),
)
