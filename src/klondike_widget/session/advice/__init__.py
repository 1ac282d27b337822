"""Hint, the coach, Review, Why? and Finish."""
