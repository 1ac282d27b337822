"""Edit: cards laid out by hand."""
