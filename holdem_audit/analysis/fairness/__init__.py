"""Statistical tests of the deal."""
