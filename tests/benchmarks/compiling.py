"""The window while it compiles. `stalls` starts this in a process of its own, with an empty cache."""

from functools import partial

from driving import close, settle, window_on
from samples import blobs, document
from stalls import show


def run():
    window = window_on()
    for count, settings in ((20_000, {"rule": "relaxation"}), (500, {"method": "single", "terms": "cubic"})):
        opening = partial(window.store.open, document(*blobs(count, spread=3), **settings))
        show(f"With a cold cache, {count:,} points", *settle(window, opening))
    close(window)
