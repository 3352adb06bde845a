"""What several readers must work out, because their rooms' logs do not say it."""
