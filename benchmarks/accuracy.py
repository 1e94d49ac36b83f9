"""NDCG@10 on real logs, through Ergo's own commands with default settings, beside its peers.

    python -m benchmarks.accuracy FOLDER… [--methods | --daily]

Each folder holds `objects.csv` and `activity.csv`.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import peers
from benchmarks.installation import Installation, installation
from benchmarks.splits import Log, Split, last_step, one_moment, read_log, write_log
from portal.core.grouping import grouped
from recommender.arrays import Bools, Floats

RESAMPLES = 1000
DAYS = 30


@contextmanager
def trained(folder: Path, training: Log) -> Iterator[Installation]:
    with installation() as ergo:
        write_log(training, ergo.folder / "activity.csv")
        ergo.run("import_objects", folder / "objects.csv")
        ergo.run("import_activity", ergo.folder / "activity.csv")
        yield ergo


def with_interval(values: Floats) -> str:
    """Formats the mean, and half the width of its 95% bootstrap interval over students."""
    rng = np.random.default_rng(0)
    means = [rng.choice(values, len(values)).mean() for _ in range(RESAMPLES)]
    return f"{values.mean():.3f} ± {np.ptp(np.percentile(means, [2.5, 97.5])) / 2:.3f}"


def subsets(split: Split) -> dict[str, Bools]:
    opened = Counter(event["object"] for events in split.training.values() for event in events)
    return {
        "all students": np.ones(len(split.answers), bool),
        "one event": np.array([len(split.training[student]) == 1 for student in split.answers]),
        "unopened object": np.array([not opened[answer] for answer in split.answers.values()]),
    }


def listed(ergo: Installation) -> peers.Lists:
    return grouped((row["student"], row["object"]) for row in ergo.table("recommend", "--all"))


def compare(folder: Path, name: str, split: Split) -> None:
    with trained(folder, split.training) as ergo:
        ergo.run("rebuild")
        own = listed(ergo)
    with threadpool_limits(1, "blas"):
        lists = [
            own,
            peers.tuned(peers.ALS, split.training),
            peers.tuned(peers.ITEM_KNN, split.training),
            peers.most_popular(split.training),
        ]
    gains = np.array([peers.ndcg(found, split.answers) for found in lists])
    for subset, chosen in subsets(split).items():
        if chosen.any():
            ours, *theirs = gains[:, chosen]
            lead = ours - max(theirs, key=np.mean)
            cells = map(with_interval, (ours, *theirs, lead))
            print(
                "",
                folder.name,
                name,
                subset,
                f"{chosen.sum():,}",
                *cells,
                "",
                sep=" | ",
                flush=True,
            )


def show_methods(folder: Path, split: Split) -> None:
    """Runs `ergo evaluate` on the training part, so that it never sees the test's answers."""
    with trained(folder, split.training) as ergo:
        print(f"{folder.name}\n{ergo.run('evaluate')}", flush=True)


def compare_daily(folder: Path, split: Split) -> None:
    """Compares a rebuild after each of the log's last days with one from nothing."""
    by_day = grouped((e["time"][:10], e) for own in split.training.values() for e in own)
    days = [by_day[day] for day in sorted(by_day)]
    with trained(folder, {"": list(chain(*days[:-DAYS]))}) as ergo:
        ergo.run("rebuild")
        for events in days[-DAYS:]:
            write_log({"": events}, ergo.folder / "day.csv")
            ergo.run("import_activity", ergo.folder / "day.csv")
            ergo.run("rebuild")
        daily = peers.ndcg(listed(ergo), split.answers)
        ergo.run("rebuild", "--full")
        fresh = peers.ndcg(listed(ergo), split.answers)
    figures = ", ".join(map(with_interval, (daily, fresh, daily - fresh)))
    print(f"{folder.name}: daily, fresh and their difference: {figures}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--methods", action="store_true", help="compare Ergo's methods instead")
    parser.add_argument("--daily", action="store_true", help="check catching up instead")
    arguments = parser.parse_args()
    if not arguments.methods and not arguments.daily:
        print(" | Log | Split | Tested | Students | Ergo | ALS | Item kNN | Most popular | Lead |")
    for folder in arguments.folders:
        log = read_log(folder / "activity.csv")
        if arguments.methods:
            show_methods(folder, last_step(log))
        elif arguments.daily:
            compare_daily(folder, last_step(log))
        else:
            compare(folder, "last step", last_step(log))
            compare(folder, "one moment", one_moment(log))


if __name__ == "__main__":
    main()
