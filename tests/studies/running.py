from collections import namedtuple

import psutil

from klondike_widget.studies import batches
from klondike_widget.studies.deals import checked_deals
from klondike_widget.studies.progress import ProgressBar

Done = namedtuple("Done", "results interrupted")


def run_batches(function, deals, executor=None, progress=True, description="", **options):
    bar = ProgressBar(description, show=progress, **options)
    return Done(batches.run_batches(function, checked_deals(deals), bar, executor), bar.interrupted)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
