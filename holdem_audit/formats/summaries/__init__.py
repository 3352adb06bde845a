"""What the rooms' summaries of tournaments have in common. Each room's own is in its folder."""
