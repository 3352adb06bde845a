"""The characters that stand for a line's values while it is parsed."""

import re
from typing import Final

# Unicode reserves these code points for a program's own use, and common.lark names them.
NAME: Final = "\ufdd0"
NUMBER: Final = "\ufdd1"
CARDS: Final = "\ufdd2"
PLACEHOLDER: Final = re.compile(f"[{NAME}{NUMBER}{CARDS}]")
