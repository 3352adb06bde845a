"""A room of regulars whose play depends on their cards, with cheats among them if asked."""
