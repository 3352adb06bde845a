"""The characters that stand for a line's values while it is parsed."""

import re

# Unicode reserves these code points for a program's own use, and common.lark names them.
NAME, NUMBER, CARDS = "\ufdd0\ufdd1\ufdd2"
PLACEHOLDER = re.compile(f"[{NAME}{NUMBER}{CARDS}]")

# Lines are read as UTF-8, which never uses these bytes. Each stands for one seated player.
FIRST_MASK = 0xF5
PLAYER_MASKS = [bytes([byte]) for byte in range(FIRST_MASK, 0x100)]
