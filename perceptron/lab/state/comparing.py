"""Working out what a scene shows of its pinned runs, and of every run's errors along the way."""

from time import perf_counter

from perceptron.core.text.numerals import round_step
from perceptron.core.training.run import Run
from perceptron.figures.comparison import PIN_COLOURS, Comparison, Rival, Series
from perceptron.lab.state.derived import features_of, problem_of
from perceptron.lab.state.pins import contrast, scene_of
from perceptron.lab.state.scene import Pin, Scene
from perceptron.lab.state.timeline import work_of
from perceptron.lab.state.tracks import Track, spacing


class Comparer:
    """Keeps the tracks of a scene's own run and of its pins, for as long as they are wanted."""

    def __init__(self) -> None:
        self.pending = False
        """Whether the last comparison is only as much as there was time for."""
        self.tracks: dict[Pin, Track] = {}
        self.words: tuple[str, list[str]] = "", []
        """What sets the scene's own run apart, and each pin."""
        self._described: object = None
        self._source: object = None
        self._own: Track | None = None
        self._rivals: dict[object, Rival] = {}
        self._last: tuple[object, Comparison] = None, Comparison()

    def compare(self, scene: Scene, run: Run | None, step: int, seconds: float) -> Comparison:
        """Given the scene's own run, it has curves as well.

        It is the same object for as long as nothing changes, so that nothing is drawn again.
        """
        self._follow_pins(scene, 3 * seconds)
        if (settings := (scene.pins, work_of(scene))) != self._described:
            self._described, self.words = settings, contrast(scene)
        own_words, words = self.words
        rivals = self._rivals_of(scene, words)
        passes = _reach(run, step, [track.passes for track in rivals.values()]) if run else 0
        end = _known(run, passes) if run else 0
        state = rivals, own_words, run, passes, end, scene.pocket
        if state == self._last[0]:
            return self._last[1]
        series, finished = [], True
        if run:
            if self._own is None or self._own.run is not run:
                self._own = Track(scene, problem_of(scene), run)
            own, deadline = self._own, perf_counter() + seconds
            wanted = [(f"this run: {own_words}" if own_words else "this run", "ink", own, False)]
            if scene.pocket and own.has_pocket:
                wanted.append(("pocket", "w", own, True))
            wanted += [(r.name, r.colour, t, t.scene.pocket) for r, t in rivals.items() if t.run]
            for name, colour, track, pocket in wanted:
                last = end if track is own else track.step
                errors, done = track.errors(last, passes, pocket, deadline)
                descends = own.loss and own.loss == track.loss and own.problem.kind != "numeric"
                losses = track.losses(last, passes) if descends else None
                series.append(Series(name, colour, errors, losses))
                finished &= done
        self.pending |= not finished
        self._last = finished and state, Comparison(tuple(rivals), tuple(series), passes)
        return self._last[1]

    def _rivals_of(self, scene: Scene, words: list[str]) -> dict[Rival, Track]:
        """The pins that have results. Each stays one object, so its curve is traced only once."""
        old, self._rivals, rivals = self._rivals, {}, {}
        for (letter, colour), pin, told in zip(
            PIN_COLOURS.items(), scene.pins, words, strict=False
        ):
            if (track := self.tracks[pin]).result and not track.is_unrun:
                name, comparable = f"{letter}: {told}", _same_axes(track, scene)
                fresh = Rival(name, colour, track.problem, track.result[0], comparable)
                key = name, comparable, track
                self._rivals[key] = old.get(key, fresh)
                rivals[self._rivals[key]] = track
        return rivals

    def _follow_pins(self, scene: Scene, seconds: float) -> None:
        """Keep a track for each pin, and work on those that have no result yet."""
        old = self.tracks if (source := scene.own or scene.data) == self._source else {}
        self.tracks = {pin: old.get(pin) or Track.of(scene_of(pin, scene)) for pin in scene.pins}
        self._source, self.pending = source, False
        for track in self.tracks.values():
            if not (track.result or self.pending):
                track.catch_up(seconds)
                self.pending = not track.result


def _same_axes(track: Track, scene: Scene) -> bool:
    return (features_of(track.scene), track.scene.units) == (features_of(scene), scene.units)


def _reach(run: Run, step: int, others: list[int]) -> int:
    """How many passes the chart spans: all of the pinned runs, and a little beyond the step."""
    ahead = int(round_step(max(10, run.epoch_at(step))))
    return max(1, min(ahead, run.epoch_at(run.length)) if run.outcome else ahead, *others)


def _known(run: Run, passes: int) -> int:
    """The last step to chart. A run that is growing is measured now and then, not at each frame."""
    spare = 0 if run.outcome else run.length % spacing(passes, run.pass_length)
    return min(run.length - spare, passes * run.pass_length)
