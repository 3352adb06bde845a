"""Rake schedules. A room's ceiling is a TOML file of `[[rake]]` rows, named after its `site`.

A ceiling is not the room's exact schedule, which differs by country and year and is often lost.
It is the most that the room is known to have charged, with a margin.
"""
