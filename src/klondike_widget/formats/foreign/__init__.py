"""Other programs' deals and moves."""
