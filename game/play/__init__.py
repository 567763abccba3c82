"""Playing any mode: its protocols, history, replays, search and verdicts. Nothing here names a mode."""
