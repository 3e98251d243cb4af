"""Times Linsep and a peer in turns, so that both meet the same noise."""

from statistics import median
from time import perf_counter


def seconds(job):
    began = perf_counter()
    job()
    return perf_counter() - began


def side_by_side(title, ours, peer=None, rounds=9, ours_a_round=1, note="", average=median):
    """Print the median of each after a first run that warms them up, and the ratio."""
    ours()
    if peer:
        peer()
    mine, theirs = [], []
    for _ in range(rounds):
        mine += [seconds(ours) for _ in range(ours_a_round)]
        theirs += [seconds(peer)] if peer else []
    report(title, average(mine), average(theirs) if peer else None, note)


def report(title, ours, peer=None, note=""):
    against = f"{peer * 1000:10.2f} ms {peer / ours:7.1f}×" if peer else " " * 22
    print(f"{title:62}{ours * 1000:10.2f} ms{against}  {note}".rstrip(), flush=True)
