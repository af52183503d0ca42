"""One visitor's lab: the scene, and whatever is under way around it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from perceptron.core.data.dataset import Dataset
from perceptron.core.margin import verdict
from perceptron.figures.drawing.grips import Change
from perceptron.figures.subject import Subject
from perceptron.lab.activity import Activity, Message
from perceptron.lab.canvases import Canvases, Picture
from perceptron.lab.glide import Glide
from perceptron.lab.lessons.progress import Progress
from perceptron.lab.rules import RULES, Rule
from perceptron.lab.rules.in_words import Method
from perceptron.lab.sharing.address import Address
from perceptron.lab.sharing.links import read_link
from perceptron.lab.sharing.stored_tables import StoredTables
from perceptron.lab.state import point_edits
from perceptron.lab.state.changes import change
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import dataset_of, features_of
from perceptron.lab.state.left_behind import LeftBehind
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import RESTART
from perceptron.lab.state.timeline import SLICE, Timeline, work_of
from perceptron.lab.state.undo import UndoHistory

if TYPE_CHECKING:
    from perceptron.lab.exercises.building import Builder
    from perceptron.lab.exercises.sitting import Sitting
    from perceptron.lab.marking.dialog import MarkingDialog

UNASKED_SIZE = 20_000
"""With more numbers than this in the table, the verdict waits until it is needed."""
SWITCHES = {"bias", "derived", "features", "layer", "scale"}
"""Settings that change the weights as they are switched."""


@dataclass
class Draft:
    """A table being typed."""

    cells: list[list[str]] = field(default_factory=list)
    unused: bool = False
    """Whether it holds typing that has not been used yet."""
    copy_of: Dataset | None = None
    """The data that it began as."""
    marked: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, the cells that kept it from being used, and why."""
    resumed: bool = False
    """Whether it was left unfinished, and the grid has been opened on it again."""
    replaced: "Draft | None" = None
    """What the grid held before this. It can be brought back until something is typed."""


@dataclass
class Authoring:
    """Making an exercise."""

    author: bool = False
    """Whether Share has been hidden from students on this device. Its user still gets Share."""
    previewed: UndoHistory | None = None
    """The exercise and its undo steps as its author left them, while they try it as a student."""
    overlong: dict[str, str] = field(default_factory=dict)
    """Text that is too long for its setting. It stays in its field, and holds up sharing."""


class Lab:
    def __init__(self) -> None:
        self.history = UndoHistory(read_link("")[0])
        self.timeline = Timeline()
        self.canvases = Canvases()
        self.activity = Activity()
        self.address = Address(self.scene)
        self.stored = StoredTables()
        self.draft = Draft()
        self.authoring = Authoring()
        self.left = LeftBehind()
        self.progress = Progress()
        self.sitting: Sitting | None = None
        """The exercise that is being done."""
        self.builder: Builder | None = None
        """The exercise that is being set."""
        self.homework: dict[str, str] = {}
        """What the device keeps of both."""
        self.keeps_nothing = False
        """Whether the browser has refused to store that."""
        self.marking: MarkingDialog | None = None
        """The class that is being marked."""
        self.kept_marking: object = None
        """What the tab had of that before a reload."""
        self._subject: Subject | None = None

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def rule(self) -> Rule:
        return RULES[self.scene.rule]

    @property
    def subject(self) -> Subject:
        if self._subject is None or self._subject.look is not self.scene:
            self._subject = self.timeline.subject_of(self.scene)
            if self.scene.turn:
                from perceptron.lab.by_hand.turn import posed  # Downloaded on demand.

                self._subject = posed(self, self._subject)
        return self._subject

    @property
    def method(self) -> Method:
        """The rule in words."""
        return self.rule.by_hand(self.scene, self.subject.model)

    @property
    def here(self) -> Scene:
        """The scene with the weights on show as the start of a new run."""
        scene, subject = self.scene, self.subject
        return self.rule.from_here(scene, subject) if subject.run and scene.step else scene

    @property
    def ended(self) -> bool:
        """Whether the last step of a finished run is on show."""
        run = self.subject.run
        return bool(run and run.outcome and self.subject.step == run.length)

    @property
    def narrated(self) -> bool:
        """Whether the run is told in words: in its tab, or once it has begun and no tab is open."""
        return self.scene.panel == "learn" or (self.scene.step > 0 and not self.scene.panel)

    @property
    def verdict(self) -> verdict.Verdict | None:
        """What theory says of the data, if the page has a use for that. It may not be ready."""
        scene, problem = self.scene, self.subject.problem
        asked = scene.panel == "learn" or (self.narrated and self.ended)
        if not (
            asked and self.rule.has_weights and problem.kind == "binary" and len(problem.training)
        ):
            return None
        wanted = problem.X.size <= UNASKED_SIZE or scene.margin or self.ended
        return verdict.of(problem, scene.bias) if wanted else None

    def table_to_store(self) -> Dataset | None:
        """One that the device lacks, though the address or an entry behind it needs it."""
        left = self.address.tables_left
        left[:] = filter(self.stored.lacks, left)
        return next(filter(self.stored.lacks, [*left, self.scene.own]), None)

    def picture(self, canvas: str) -> Picture:
        return self.canvases.picture(canvas, self.scene, self.subject)

    def tell(self, **news: Any) -> None:
        """Things for the page to do once. static/main.js lists them."""
        self.activity.news |= news

    def keep_homework(self, entries: dict[str, str]) -> None:
        """Have the device store these. An empty one is forgotten."""
        if entries:
            self.homework |= entries
            self.tell(homework=self.activity.news.get("homework", {}) | entries)

    def resend(self, name: str) -> None:
        """Put a setting's value in its control again, whatever the user has left there."""
        self.activity.sent.pop(f"value:{name}", None)

    def advance(self, elapsed: float = 0.0) -> None:
        """Give training one slice of time."""
        player = self.activity.player
        seconds = player.glide_seconds(self.scene.speed)
        start = self.subject if seconds else None
        if self.activity.glide:
            self.activity.glide.elapsed += elapsed
        self.history.scene = player.work(self.scene, self.timeline, elapsed)
        if study := self.timeline.study_of(self.scene):
            study.advance(10 * SLICE)
        self._subject = None
        if start and start.look is not self.scene:
            self.glide_from(start, seconds)

    def glide_from(self, start: Subject, seconds: float) -> None:
        """Let the picture travel from an earlier subject to the present one."""
        self.activity.glide = Glide(start, self.subject, seconds)

    def in_transit(self) -> Subject | None:
        """What the views draw while an update moves. Everything else reads `subject`."""
        glide = self.activity.glide
        wanted = glide and self.canvases.motion and glide.end.look is self.scene
        moving = glide.subject() if glide and wanted else None
        if moving is None:
            self.activity.glide = None
        return moving

    def record(self, scene: Scene, handle: object = None) -> None:
        """Go to a scene by a step that can be undone, and that stops training.

        Changes that one gesture makes through one `handle`, a grip or a field, are one step.
        """
        self.activity.player.stop()
        self._add_step(scene, handle)

    def _add_step(self, scene: Scene, handle: object) -> None:
        gesture = self.activity.gesture
        self.history.record(scene, None if None in (gesture, handle) else (gesture, handle))
        self.address.unopened = None

    def apply(self, changes: Change, handle: object = None) -> None:
        """Change settings, or the weights or a point as a view's grip asks."""
        values = dict(changes)
        weights, point = values.pop("weights", None), values.pop("point", None)
        values = {name: v for name, v in values.items() if v != self.scene.value(name)}
        if not (weights or point) and (earlier := self._before_switching(values)):
            self.record(earlier)
            return
        restarts = weights or point or any(SETTINGS[name].effect is RESTART for name in values)
        scene = self.here if restarts else self.scene
        if weights:
            scene = self.rule.with_neuron(scene, *weights)
        if point:
            scene = point_edits.moved(scene, *point)
        wanted, scene = values.get("rule", scene.rule), change(scene, **values)
        if scene.rule != wanted and values.keys().isdisjoint({"layer", "hidden"}):
            why = consistent(scene.having(rule=wanted))[1]["rule"]
            self.activity.message = Message(
                f"Learning by “{RULES[scene.rule].title}”, since {why}."
            )
        if restarts or work_of(scene) != work_of(self.scene):
            self.record(scene, handle)
        elif scene.sketch != self.scene.sketch:  # A stroke can be undone, and training goes on.
            self._add_step(scene, handle)
        else:
            self.history.scene = scene

    def _before_switching(self, values: Change) -> Scene | None:
        """The scene before the last step, if that step only switched what is now switched back."""
        if len(values) != 1 or not values.keys() <= SWITCHES or not self.history.past:
            return None
        ((name, value),), (now, earlier) = values.items(), self.history.past[-1]
        was = features_of(earlier) if name == "features" else earlier.value(name)
        same_step = (work_of(now), now.step) == (work_of(self.scene), self.scene.step)
        same_data = dataset_of(earlier) is dataset_of(now) and earlier.lesson == now.lesson
        return self.history.undone() if was == value and same_step and same_data else None

    def moved_on_from(self, before: Scene, *, was_sitting: bool) -> None:
        """After each action, whatever it was: keep what it left behind, and follow it."""
        scene, reading = self.scene, self.activity.reading
        if (scene.own, scene.data, scene.lesson) != (before.own, before.data, before.lesson):
            if not (before.lesson or self.authoring.previewed or was_sitting):
                self.left.leave(before)
                self.tell(left=self.left.links)
            if reading and not (scene.own and scene.own is reading.in_use):
                self.activity.reading = None
        if self.activity.sandboxed and work_of(scene) != work_of(before):
            self.activity.sandboxed = None
        if self.sitting:
            from perceptron.lab.actions import homework  # Downloaded on demand.

            homework.after_action(self)
        if not self.authoring.previewed:  # The address keeps the exercise, not its author's try.
            self.address.follow(self.sitting.link if self.sitting else scene)
