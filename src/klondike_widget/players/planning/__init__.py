"""The planner, which tries its plans on guesses at the hidden cards. Start at `plans.py`."""
