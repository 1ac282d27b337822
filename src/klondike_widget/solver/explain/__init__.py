"""Why a position is lost. Start reading at `explanation.py`."""
