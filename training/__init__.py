"""Trains the judge: `python -m training --help`."""
