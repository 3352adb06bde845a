"""The columns of each table. A released column keeps its name, type and meaning.

A column is one statement, with its type, name, meaning and values. The schemas and the page
docs/reference/columns.md are made from these statements, by running them on no hands.
"""
