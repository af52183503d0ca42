"""The benchmark: `python -m tests.benchmarks [SECTION ...]` prints its tables as Markdown.

Compare ratios within one run, not times between machines.
"""

import sys
from contextlib import nullcontext

from tests.benchmarks import (
    digits,
    endurance,
    family,
    frames,
    kernels,
    marking,
    network_views,
    networks,
    own_rule,
    paths,
    phone,
    plotting,
    starts,
    work,
)
from tests.benchmarks.rig import rig

SECTIONS = {
    "start": starts.start,
    "frame": frames.frame,
    "views": frames.views,
    "phone": phone.phone,
    "learning": work.learning,
    "family": family.family,
    "trials": work.trials,
    "digits": digits.page,
    "multiclass": digits.library,
    "own": own_rule.own_rule,
    "plot": plotting.plotting,
    "kernel-play": kernels.playing,
    "kernel-fit": kernels.fitting,
    "network-fit": networks.fitting,
    "network-play": network_views.playing,
    "network-seeds": networks.seeds,
    "tables": work.tables,
    "marking": marking.marking,
    "endurance": endurance.endurance,
    "paths": paths.paths,
}


def cell(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    with nullcontext() if sys.argv[1:] in (["plot"], ["network-seeds"]) else rig() as running:
        if running:
            print(f"Chromium {running.browser.version}")
        for name in sys.argv[1:] or SECTIONS:
            print(f"\n## {name}\n")
            for index, row in enumerate(SECTIONS[name](running)):
                print("|", " | ".join(c if isinstance(c, str) else cell(c) for c in row), "|")
                print("|" + "---|" * len(row) + "\n" if index == 0 else "", end="", flush=True)
