"""Pictures of a search and of a game's graph, as SVG and HTML."""
