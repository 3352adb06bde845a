"""Ways to make a real, legal hand wrong, for benchmarks/tampering.py and the tests."""
