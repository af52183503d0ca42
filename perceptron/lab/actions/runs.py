"""Many runs: showing them, opening one, going on after Stop, and saving them."""

import math
from collections.abc import Iterator

import numpy as np

from perceptron.figures.experiment import Experiment
from perceptron.lab.experiment import plan
from perceptron.lab.experiment.study import Study
from perceptron.lab.lab import Lab
from perceptron.lab.state.setting_types import InputError


def show(lab: Lab) -> None:
    lab.apply({"chart": "runs"})
    lab.tell(focus="many-runs", reveal="view")


def open_run(lab: Lab, value: str) -> None:
    """Show the end of a run, given as "group,place". Back and Undo return to the chart."""
    group, place = map(int, value.split(","))
    groups, scene = _experiment(lab)[1].groups, lab.scene
    if group >= len(groups) or place >= len(groups[group].trials):
        raise InputError("That run is no longer in the chart.")
    swept, trials, _ = groups[group]
    scene = plan.at_value(scene, swept) if scene.sweep in plan.USUAL_VALUES else scene
    scene = scene.having(seed=int(trials.seeds[place]), step=int(trials.steps[place]))
    if "companion" in lab.canvases.screens:  # The plane is beside the chart, so both can stay.
        lab.record(scene)
    else:
        lab.record(scene.having(chart=""))
        lab.address.turn(lab.scene)
        lab.tell(reveal="view", focus="figure")
    lab.advance()


def start_at_random(lab: Lab) -> None:
    """Let each run's seed choose its network's weights."""
    lab.record(lab.scene.having(network=(), step=0))


def go_on(lab: Lab) -> None:
    _experiment(lab)[0].stopped = False
    lab.advance()


def save(lab: Lab) -> None:
    """A row for each run that has ended."""
    from perceptron.lab.actions import files  # Downloaded on demand.
    from perceptron.lab.sharing import hidden

    hidden.check(lab.scene, "trace")
    study, experiment = _experiment(lab)
    if study.busy:
        raise InputError("The runs are still going. Wait for them, or press Stop.")
    done, planned = experiment.done, experiment.planned
    name = f"runs-{done}-of-{planned}.csv" if done < planned else "runs.csv"
    files.save_sheet(lab, name, _rows(experiment, lab.scene.sweep), done)


def _rows(experiment: Experiment, sweep: str) -> Iterator[list[str | float]]:
    skip = 0 if experiment.swept else 1
    head = sweep, "seed", "outcome", "updates", f"error on {experiment.tried_on}", "bound"
    yield [*head[skip:]]
    for value, trials, bounds in experiment.groups:
        endings = np.where(trials.capped, "capped", trials.outcomes)
        columns = trials.seeds, endings, trials.updates, trials.error, bounds
        for *found, bound in zip(*(c.tolist() for c in columns), strict=True):
            yield [value, *found, bound if math.isfinite(bound) else ""][skip:]


def _experiment(lab: Lab) -> tuple[Study, Experiment]:
    experiment, study = lab.subject.experiment, lab.timeline.study
    if experiment is None or study is None or experiment.refusal:
        raise InputError("There are no runs on show. Press Many runs, in the Training tab.")
    return study, experiment
