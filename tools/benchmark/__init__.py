"""`python -m tools.benchmark`: every mode through the commands, the API and the window, as ratios from one run."""
