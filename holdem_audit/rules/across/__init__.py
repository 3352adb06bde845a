"""Rules that compare one hand with another."""
