"""Levels as plain data, and the Tiled files that hold them. Nothing here knows of any one mode."""
