"""Formulas: reading, making and solving them. Nothing here knows of games."""
