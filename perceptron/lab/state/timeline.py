"""A scene's training run, and what is on show at the scene's step."""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from perceptron.core.training.run import Event, Run
from perceptron.figures.subject import Subject
from perceptron.lab.rules import OPTIONS, RULES
from perceptron.lab.sharing.links import preset
from perceptron.lab.state.derived import problem_of, start_of
from perceptron.lab.state.scene import Scene, with_effect
from perceptron.lab.state.setting_types import LIMIT, RESTART, REWIND, InputError

if TYPE_CHECKING:
    from perceptron.figures.comparison import Comparison
    from perceptron.figures.experiment import Experiment
    from perceptron.lab.experiment.study import Study
    from perceptron.lab.state.comparing import Comparer

SLICE = 0.004
"""Seconds of long work between two frames."""
SMALL = 5000
"""Numbers in a problem. Up to this, a run is cheap enough to set up before it is asked for."""
REMEMBERED_EVENTS = 16

work_of = attrgetter(
    "own", "options", *(name for name in with_effect(LIMIT, REWIND, RESTART) if name not in OPTIONS)
)
"""Everything in a scene that its run depends on."""


class Timeline:
    """Keeps one run, for as long as the scenes that it is asked about lead to the same one."""

    def __init__(self) -> None:
        self._work: object = None
        self._run: Run | None = None
        self._events: dict[int, Event] = {}
        self.comparer: Comparer | None = None
        self.study: Study | None = None
        """The last many runs. They are kept while one of them is looked at."""
        self.postponed_step = 0
        """The step that was asked for, of code that has yet to be run."""
        self.pending = False
        """Whether the last subject has only as much as there was time to work out."""
        self.judging = False
        """Whether the last readouts lack a judgement, for the same reason."""

    def run_of(self, scene: Scene) -> Run | None:
        """The scene's run, or None if there are no points to learn from."""
        if (work := work_of(scene)) != self._work:
            self.keep(None, None)  # A large run makes room before the next is made.
            if len((problem := problem_of(scene)).training):
                self._run = RULES[scene.rule].run(scene, problem, start_of(scene))
            self._work, self.postponed_step = work, 0
        if self._run and self._run.outcome == "unrun" and scene.step:
            self.postponed_step = scene.step
        return self._run

    def kept(self) -> tuple[object, Run | None]:
        """All that its run depends on, and that run."""
        return self._work, self._run

    def keep(self, work: object, run: Run | None) -> None:
        """Take a run from elsewhere, so as not to work it out a second time."""
        self._work, self._run, self._events = work, run, {}

    def run_to_show(self, scene: Scene, *, unrun: bool = False) -> Run:
        """The scene's run, or an InputError that says why there is none. `unrun` code will do."""
        run = self.run_of(scene)
        if run is None:
            raise InputError("There are no points to learn from. Add some first.")
        if run.outcome == "unrun" and not unrun:
            raise InputError("The code has not been run yet. Read it, and then press Run.")
        return run

    def event_at(self, run: Run, step: int) -> Event:
        """A step of its run. The last few are remembered, as the trace asks again every frame."""
        if step not in self._events:
            if len(self._events) > REMEMBERED_EVENTS:
                del self._events[next(iter(self._events))]
            self._events[step] = run.event_at(step)
        return self._events[step]

    def subject_of(self, scene: Scene) -> Subject:
        """What is on show at the scene's step, or as near to it as the run has got."""
        problem, rule = problem_of(scene), RULES[scene.rule]
        wanted = scene.step or (problem.X.size <= SMALL and (scene.panel == "learn" or scene.chart))
        run = self.run_of(scene) if wanted or rule.is_recorded else None
        step = min(scene.step, run.length) if run else 0
        theta = run.theta_at(step) if run and scene.step else start_of(scene)
        found = rule.pocket(run, step, SLICE) if run and step and scene.pocket else None
        self.pending = found is not None and not found[2]
        model, pocket = rule.model(scene, theta, run, step), found[:2] if found else None
        name, others = rule.update_name(scene), self._comparison(scene, run, step)
        more: dict[str, Any] = {"comparison": others, "experiment": self._experiment(scene)}
        more["opening_region"] = () if scene.own else preset(scene.data).region
        return Subject(problem, model, scene, run, step, name, pocket, **more)

    def study_of(self, scene: Scene) -> "Study | None":
        """The scene's many runs, if they are on show."""
        if scene.chart != "runs":
            return None
        from perceptron.lab.experiment.study import Study  # Downloaded on demand.

        if not (self.study and self.study.is_of(scene)):
            self.study = Study(scene)
        return self.study

    def _experiment(self, scene: Scene) -> "Experiment | None":
        study = self.study_of(scene)
        self.pending |= bool(study and study.busy)
        return study.experiment(scene) if study else None

    def _comparison(self, scene: Scene, run: Run | None, step: int) -> "Comparison | None":
        charted = scene.chart == "history" or (scene.panel == "learn" and "trace" not in scene.hide)
        if not (scene.pins or (scene.test and charted)):
            self.comparer = None
            return None
        from perceptron.lab.state.comparing import Comparer  # Downloaded on demand.

        self.comparer = self.comparer or Comparer()
        comparison = self.comparer.compare(scene, run if charted else None, step, SLICE)
        self.pending |= self.comparer.pending
        return comparison
