"""The engine beside python-chess, and the cost of a late move beside an early one.

python -m benchmarks.engine
"""

import json
import random
import statistics
import time

import chess

from klondike_widget import Klondike, Position

GAMES, STEPS, ROUNDS = 100, 200, 7


def klondike_steps(rng):
    for deal in range(1, GAMES + 1):
        position = Position.deal(deal)
        for _ in range(STEPS):
            if not position.legal_moves:
                break
            position = position.after(rng.choice(position.legal_moves))
            yield


def chess_steps(rng):
    for _ in range(GAMES):
        board = chess.Board()
        for _ in range(STEPS):
            if not (moves := list(board.legal_moves)):
                break
            board.push(rng.choice(moves))
            yield


def steps_a_second(steps):
    start = time.process_time()
    return sum(1 for _ in steps(random.Random(1))) / (time.process_time() - start)


def move_cost(board):
    """The median microseconds of the next 1,000 moves on a board, and its message's bytes."""
    times = []
    for _ in range(1000):
        start = time.perf_counter()
        board.play("draw")
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e6, len(json.dumps(board.get_state("_board")))


def main():
    rounds = [(steps_a_second(klondike_steps), steps_a_second(chess_steps)) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    board = Klondike(1)
    early = move_cost(board)
    board.play(["draw"] * 99_000)
    late = move_cost(board)
    board.close()
    print("| measure | klondike-widget | beside |\n| --- | --- | --- |")
    beside = f"python-chess {theirs:,.0f} ({ours / theirs:.1f}×)"
    print(f"| random play, steps/s | {ours:,.0f} | {beside} |")
    print(f"| time of move 100,000 | {late[0]:.0f} µs | move 1: {early[0]:.0f} µs |")
    print(f"| message at move 100,000 | {late[1]:,} B | move 1,000: {early[1]:,} B |")


if __name__ == "__main__":
    main()
