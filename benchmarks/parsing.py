"""Time and memory of reading and writing games, from a long game to many times one.

    python benchmarks/parsing.py [--moves 1000 10000 100000] [--repeats 3]

Times are CPU time, the best of the repeats. Memory is the peak that tracemalloc sees in one more
run. If they grow in step with the input, the figures per move are level across each row.
To compare with another version, run this again with that version's source on PYTHONPATH.
"""

import argparse
import random
import time
import tracemalloc
import warnings
from contextlib import suppress
from functools import partial

from klondike_widget import Game, NotationError, Position, Rules, formats
from klondike_widget.formats.paste.game import read_pasted
from klondike_widget.formats.paste.moves import read_moves


def wandering_game(length):
    """Random legal moves. With unlimited passes, some deal goes on for as long as is asked."""
    for deal in range(1, 100):
        chance, game = random.Random(deal), Game(deal)
        while game.move_count < length and game.position.legal_moves:
            game.play(chance.choice(game.position.legal_moves))
        if game.move_count == length:
            return game
    raise SystemExit(f"no game lasted {length} moves")


def cpu_seconds(job, repeats):
    def once():
        started = time.process_time()
        job()
        return time.process_time() - started

    return min(once() for _ in range(repeats))


def peak_bytes(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def refuse(read, text):
    try:
        read(text)
    except NotationError:
        return
    raise SystemExit("text past a limit was accepted")


def jobs_for(game):
    text, history = str(game), game.history
    pasted = ",\r\n".join(map(str, history)).replace(">", " → ").replace("H", "♥\ufe0f").lower()
    return {
        "`str(game)`": partial(str, game),
        "`Game.parse`": partial(Game.parse, text),
        "playing the same moves, with no text": lambda: Game(game.start).play(history),
        "reading pasted moves, one a line": lambda: list(read_moves(pasted)),
    }


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def print_growth(lengths, repeats):
    rows = {}
    for length in lengths:
        game = wandering_game(length)
        for name, job in jobs_for(game).items():
            micros, size = 1e6 * cpu_seconds(job, repeats), peak_bytes(job)
            rows.setdefault(name, []).append(f"{micros / length:.1f} µs, {size / length:.0f} B")
    header = ["per move", *(f"{length:,} moves" for length in lengths)]
    print_table(header, [[name, *cells] for name, cells in rows.items()])


def print_single_texts(repeats):
    deal = Position.deal(1)
    forms = {form: formats.write(deal, form) for form in ("pysol", "solvitaire", "digits")}
    rows_of_draws = ("\n" + " draw" * 12) * 166_667
    too_many = str(Game(1)).replace("Moves: 0", "Moves: 2000004" + rows_of_draws)
    jobs = {
        **{
            f"read a position: {form}": partial(Position.parse, text)
            for form, text in {"our text": str(deal), **forms}.items()
        },
        "refuse 100 MB of text": partial(refuse, Game.parse, "x" * 10**8),
        "refuse 1,600,000 lines of text": partial(refuse, Game.parse, "x\n" * 1_600_000),
        "refuse JSON 90,000 deep": partial(refuse, Position.parse, '{"a":' + "[" * 90_000),
        "refuse a number of 90,000 digits": partial(refuse, Game, "9" * 90_000),
        "refuse a game of 2,000,004 moves": partial(refuse, Game.parse, too_many),
    }
    rows = [[name, f"{1e3 * cpu_seconds(job, repeats):.2f} ms"] for name, job in jobs.items()]
    print_table(["one text", "time"], rows)


def print_repetitions(repeats):
    """Linear reading takes four times as long for four times the text, and quadratic sixteen."""
    digits = formats.write(Position.deal(1), "digits")
    pieces = ["Game #1\n", "Game #1 ", "Week 1\n", "draw\n", "Rules: draw 1\n", "1: QH\n", "{\n"]
    pieces += ["?deal=1&", "a/b -c ", "> ", "game-", "1,", "1\n", "#1\n", "DP 2♥, ", f"{digits}\n"]

    def read(text):
        with suppress(NotationError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            Position.parse(text)
        with suppress(NotationError):
            read_pasted(text, Rules())

    rows = []
    for piece in pieces:
        for place, opening in {"alone": "", "below a deal": f"{digits}\n"}.items():
            texts = (opening + piece * (size // len(piece)) for size in (20_000, 80_000))
            short, long = (cpu_seconds(partial(read, text), repeats) for text in texts)
            rows.append(
                [f"`{piece[:16]!r}` {place}", f"{1e3 * long:.0f} ms", f"{long / short:.1f}"]
            )
    print_table(["repeated", "80,000 characters", "times that of 20,000"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--moves", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print_growth(options.moves, options.repeats)
    print_single_texts(options.repeats)
    print_repetitions(options.repeats)
