"""The Spanish client of PokerStars: the grammar's words, and what it writes for them."""

from holdem_audit.formats.pokerstars import SPANISH
from holdem_audit.formats.pokerstars.reader import BUILDERS, finish
from holdem_audit.parsing.format import TextFormat

_NUMBERED = r"n\.[º°]"
_SIDE_POT = "ote (secundario|lateral|paralelo)"

WORDS = {
    # The header and the seats
    "_HAND": rf"Mano *{_NUMBERED}",
    "of": "de",
    "Zoom": "Zoom de",
    "_HOME": "Home Game de",
    "Tournament #": rf"Torneo *{_NUMBERED}",
    "TITLE": r"(?!Torneo )\S.*?(?= *(- Nivel|\(.?\ufdd1))",
    "_LEVEL": "- Nivel [IVXLC]+",
    "Table": "Mesa",
    "QUOTED": "[\"'].*[\"']",
    "_PLAY_OR_REAL": r"\([Dd]inero ficticio\)",
    "Seat #": rf"El asiento *{_NUMBERED}",
    "is the button": "es el botón",
    "Seat": "Asiento",
    "in chips": "en fichas",
    "is sitting out": "está ausente|se ausenta",
    # The play
    "posts the ante": "pone (el )?ante",
    "posts small blind": "pone la ciega pequeña",
    "posts big blind": "pone la ciega grande",
    "posts small & big blinds": "pone las? ciegas? pequeña y (la )?grande",
    "*** HOLE CARDS ***": r"\*\*\* *CARTAS DE MANO *\*\*\*",
    "Dealt to": "Repartidas a",
    "folds": "se retira",
    "checks": "pasa",
    "calls": "iguala",
    "bets": "apuesta",
    "raises": "sube",
    "to": "a",
    "and is all-in": "y está all-in",
    "Uncalled bet": "La apuesta no igualada",
    "returned to": "ha sido devuelta a",
    "shows": "muestra",
    "_MUCKS": "descarta su mano sin mostrar|no muestra su mano",
    "collected": "se lleva",
    "from": "del",
    "pot": "bote",
    "main pot": "bote principal",
    "side pot": f"b{_SIDE_POT}",
    # The summary
    "*** SUMMARY ***": r"\*\*\* *RESUMEN *\*\*\*",
    "Total pot": "Bote total",
    "_MAIN_POT": "Bote principal",
    "_SIDE_POT": rf"B{_SIDE_POT}(-\ufdd1)?",
    "Rake": "Comisión",
    "Board": "Comunitarias",
    "ROLE": r"\((botón|ciega pequeña|ciega grande)\)",
    "folded before Flop": "se retiró antes del Flop",
    "folded on the Flop": "se retiró en el Flop",
    "folded on the Turn": "se retiró en el Turn",
    "folded on the River": "se retiró en el River",
    "_AFTERWORD": r"\(no apostó\)",
    "showed": "muestra",
    "mucked": "descartó sin mostrar",
    "and": "y",
    "_WON": "ganó|recaudó",
    "_LOST": "perdió",
    "WITH_HAND": "con [^()$€£]+",
    # Chat and news
    "said,": "(dijo|ha dicho)[,:]",
    "_AWAY": "está ausente|se ausenta",
    "_NEWS": "ha agotado su tiempo[a-zñáéíóú ]*|(está|se ha) (des)?conectado|ha (vuelto|regresado)"
    "|(deja|abandona) la mesa|se (une a|sienta en) la mesa[^$€£]*",
}

FORMATS = (
    TextFormat(
        SPANISH,
        words=tuple(WORDS.items()),
        opening=r"Mano n\.\S{1,2} ?\d+ de (?:Zoom de |Home Game de )?PokerStars",
        landmark=r"Mesa [\"'].*es el bot",
        in_landmark="es el bot",
        seat=r"Asiento \d+: (.+) \(\D?[\d.,]+\W{0,3} en fichas",
        builders=BUILDERS,
        finish=finish,
    ),
)
