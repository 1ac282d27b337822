"""Positions as sets of bits, for the solver and the planner."""
