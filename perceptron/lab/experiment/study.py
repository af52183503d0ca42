"""Making a scene's many runs, a slice at a time. How the work is sliced never changes a result."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

import numpy as np

from perceptron.core import trials
from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import Framing, Problem, pose
from perceptron.core.margin import mistake_bound_steps
from perceptron.core.model import LinearModel
from perceptron.core.slices import Steps
from perceptron.core.trials.results import Trials, to_the_end
from perceptron.figures.experiment import Experiment, Group
from perceptron.figures.subject import Remedy, Subject, UnsuitedError
from perceptron.lab.experiment import plan
from perceptron.lab.experiment.unseen_error import fresh_error
from perceptron.lab.rules import RULES, catalogue
from perceptron.lab.state.derived import dataset_of, framing_of, problem_of, recipe_of, start_of
from perceptron.lab.state.scene import SWEEPS, Scene
from perceptron.lab.state.timeline import SLICE

BATCH_UPDATES = 200_000
"""Batches start small, so that there is soon a chart, and grow to about this much work."""


class Study:
    def __init__(self, scene: Scene) -> None:
        self.key = plan.key_of(scene)
        self.seeds = range(scene.first_seed, scene.first_seed + scene.runs)
        self.stopped = False
        self.bounds_known = 0
        self._series: list[_Series] = []
        self._work: Iterator[object] | None = None
        self._shown: object = None
        try:
            self._series = [_Series(variant, self.seeds) for variant in plan.variants(scene)]
        except UnsuitedError as error:
            remedy = error.needs if isinstance(error.needs, Remedy) else None
            self._found = Experiment(refusal=(str(error), remedy))
            return
        problem = problem_of(scene)
        tried_on = "training points" if problem.train.all() else "test points"
        from_zero = not any(scene.w + scene.b)
        self._found = Experiment(
            planned=len(self._series) * scene.runs,
            swept=SWEEPS[scene.sweep] if scene.sweep in plan.USUAL_VALUES else "",
            tried_on=tried_on if dataset_of(scene).target is None else "fresh points",
            bounded=RULES[scene.rule].has_mistake_bound and from_zero and problem.kind == "binary",
        )
        self._work = self._work_through()

    def is_of(self, scene: Scene) -> bool:
        return self.key == plan.key_of(scene)

    @property
    def complete(self) -> bool:
        return self._work is None

    @property
    def busy(self) -> bool:
        return not (self.complete or self.stopped)

    @property
    def progress(self) -> tuple[float, str]:
        """How far the present stage has got, as a share and in words."""
        done, planned = sum(series.done for series in self._series), self._found.planned
        if done < planned:
            return done / planned, f"{done:,} of {planned:,} runs"
        return (
            self.bounds_known / planned,
            f"The bound of {self.bounds_known:,} of {planned:,} runs",
        )

    def advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        while self.busy and (work := self._work) and perf_counter() < deadline:
            self.stopped = True  # If it raises, it isn't tried again at every frame.
            self._work = work if next(work, None) is not None else None
            self.stopped = False

    def experiment(self, scene: Scene) -> Experiment:
        """The results so far, as this scene looks at them: the same object until they change."""
        if self._found.refusal:
            return self._found
        swept = scene.value(scene.sweep) if self._found.swept else 0
        state = self.progress, scene.report, scene.seed, swept, bool(scene.step)
        if state != self._shown:
            groups = tuple(series.group(scene.sweep) for series in self._series)
            place, current = scene.seed - self.seeds.start, None
            for index, group in enumerate(groups):
                if scene.step and group.value == swept and 0 <= place < len(group.trials):
                    current = index, place
            of_error = scene.report == "error"
            self._found = replace(self._found, groups=groups, of_error=of_error, current=current)
            self._shown = state
        return self._found

    def _work_through(self) -> Iterator[float]:
        """Each stage takes the values of a sweep in turns, so that the whole curve fills in."""
        while waiting := [series for series in self._series if series.done < len(self.seeds)]:
            yield from min(waiting, key=lambda series: series.done).run_more()
            yield 0.0
        for place in range(len(self.seeds) if self._found.bounded else 0):
            for series in self._series:
                yield from series.find_bound(place)
                self.bounds_known += 1
                yield 0.0


class _Series:
    """One scene, over the seeds."""

    def __init__(self, scene: Scene, seeds: range) -> None:
        self._scene, self._seeds, self._framing = scene, seeds, framing_of(scene)
        self._fixed: Dataset | None = None if plan.is_generated(scene) else dataset_of(scene)
        self._parts: list[Trials] = []
        self._bounds = np.full(len(seeds), np.nan)
        self._problem: Problem | None = None
        self.done = self._updates = 0
        plain = self._framing == Framing(tuple(range(scene.d)))
        self._in_lockstep = (
            catalogue.CATALOGUE[scene.rule].lockstep
            and dataset_of(scene).target is not None
            and plain
            and scene.value("tie") == "mistake"
            and not (scene.pocket or any(scene.w + scene.b))
        )

    def group(self, sweep: str) -> Group:
        self._parts = [Trials.joined(self._parts)]
        value = self._scene.value(sweep) if sweep in plan.USUAL_VALUES else 0
        return Group(value, self._parts[0], self._bounds[: self.done].copy())

    def run_more(self) -> Steps[None]:
        scene, seeds = self._scene, self._seeds[self.done :]
        if self._in_lockstep:
            recipe = recipe_of(scene)
            affordable = BATCH_UPDATES * self.done // (self._updates + 1)
            size = max(1, min(4 * self.done, affordable, trials.at_a_time(recipe)))
            training = trials.Training(scene.order, scene.bias, scene.passes)
            part = yield from trials.batch_of_runs(recipe, seeds[:size], training)
        else:
            part = yield from self._one_run(scene.having(seed=seeds[0]))
        self._parts.append(part)
        self.done += len(part)
        self._updates += int(part.updates.sum())

    def find_bound(self, place: int) -> Steps[None]:
        if place and self._problem:
            self._bounds[place] = self._bounds[0]
            return
        _, problem = self._posed(self._scene.having(seed=self._seeds[place]))
        found = yield from mistake_bound_steps(*problem.examples, self._scene.bias)
        self._bounds[place] = found[2] if found else np.inf

    def _one_run(self, scene: Scene) -> Steps[Trials]:
        """Any rule on any data, just as the page would run it."""
        (data, problem), rule = self._posed(scene), RULES[scene.rule]
        run = rule.run(scene, problem, start_of(scene))
        yield from to_the_end(run)
        model = rule.model(scene, run.theta_at(run.length), run, run.length)
        while scene.pocket and (best := rule.pocket(run, run.length, SLICE)):
            if best[2]:
                model = LinearModel(best[0], tie=model.tie)
                break
            yield 0.0
        if data.target is not None:
            error = fresh_error(recipe_of(scene), self._framing, problem, model)
        else:
            tried = problem.train if problem.train.all() else ~problem.train
            error = float(Subject(problem, model).wrong[tried].mean())
        trial = Trials.of(scene.seed, run, error)
        if rule.makes_every_pass and run.outcome == "limit":
            return replace(trial, outcomes=np.array(["finished"]))
        return trial

    def _posed(self, scene: Scene) -> tuple[Dataset, Problem]:
        """A run's data and problem. `problem_of` would drop the one on show from its cache."""
        data = self._fixed or CATALOGUE[scene.data].make(recipe_of(scene))
        problem = self._problem or pose(data, scene.edits, self._framing._replace(seed=scene.seed))
        if self._fixed and not scene.test:  # Every seed has the same points.
            self._problem = problem
        return data, problem
