"""Makes the README's animation: `python docs/images/win.py`."""

from pathlib import Path

from klondike_widget import Game, pictures, solve

game = Game(17)  # its win is short and its columns stay low, so the file is small
game.play(solve(game).moves)
pictures.save(game, Path(__file__).with_suffix(".gif"))
