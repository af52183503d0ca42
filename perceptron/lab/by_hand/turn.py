"""Your turn: the step that the student is asked for, and what they have entered so far."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.core.training.run import Run
from perceptron.figures.subject import Asked, Subject
from perceptron.lab import glide
from perceptron.lab.by_hand.obstacles import obstacle_in
from perceptron.lab.by_hand.question import Attempt, Question, question_of
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, button, element, paragraph
from perceptron.lab.state.setting_types import InputError, read_number
from perceptron.lab.state.timeline import work_of


@dataclass
class Entry:
    """What has been entered for one step."""

    place: object
    """Names the step. At any other, the entry starts afresh."""
    said: str = ""
    decided: bool = False
    """Whether the student has said that there is an update, and is now giving the weights."""
    typed: dict[int, str] = field(default_factory=dict)
    dragged: set[int] = field(default_factory=set)
    missed: bool = False
    """Whether a wrong try has been made. Only then is the answer on offer."""
    watching: bool = False
    """Whether the update just made is on show, so that the next question waits."""

    def numbers(self, question: Question) -> Attempt:
        """The weights as typed, with the old one for any that can't be read yet."""
        theta = question.step.before.tolist()
        for index, text in self.typed.items():
            with suppress(InputError):
                theta[index] = read_number(text)
        return tuple(theta)


class Desk(Protocol):
    """Where questions come from and answers go: the run on show, or a part of an exercise."""

    name: str
    """What the ids of its elements begin with."""
    place: object
    question: Question | None
    weights: Floats | None
    """Those to show, if they aren't the run's."""
    checks: bool
    """Whether each answer is checked at once."""

    def recall(self) -> dict[int, str] | None:
        """The fields as they were left, if the weights of this step were being given."""

    def remember(self, entry: Entry) -> None: ...

    def take(self, attempt: Attempt) -> None: ...

    def take_back(self) -> None: ...

    def heading(self) -> list[Node]: ...

    def footing(self) -> list[Node]: ...


class RunDesk:
    """Asks for the step after the one on show."""

    name, checks = "turn", True

    def __init__(self, lab: Lab) -> None:
        self.lab, scene = lab, lab.scene
        self.place: object = work_of(scene), scene.step
        self.question: Question | None = None
        self.weights: Floats | None = None
        self.obstacle = obstacle_in(scene)
        self.why_none = self.obstacle.why if self.obstacle else ""
        if "learn" in scene.hide:
            self.obstacle, self.why_none = None, "Training is switched off in this scene."
        run = None if self.why_none else lab.timeline.run_of(scene)
        if run is None:
            return
        if run.outcome == "unrun":
            self.why_none = "The code has not been run yet. Read it, and then press Run."
        elif scene.step > run.length and not run.outcome:
            self.why_none = "The run is catching up."
        else:
            run.advance(scene.step + 1)
            if scene.step < run.length:
                self.question = _next_question(lab, run)
            else:
                self.why_none = "That was the last step of this run."

    def recall(self) -> dict[int, str] | None:
        return None

    def remember(self, entry: Entry) -> None:
        """Nothing is kept of practice on a run, but the step that is in its link."""

    def take(self, attempt: Attempt) -> None:
        lab = self.lab
        start = lab.subject
        lab.apply({"step": lab.scene.step + 1})
        entry_at(lab, desk_of(lab)).watching = bool(attempt)
        lab.advance()
        if attempt:
            lab.glide_from(start, glide.LONGEST)

    def take_back(self) -> None:
        self.lab.apply({"step": max(self.lab.scene.step - 1, 0)})

    def heading(self) -> list[Node]:
        return [element("h2", "Your turn"), paragraph(self.why_none) if self.why_none else ""]

    def footing(self) -> list[Node]:
        scene, offered = self.lab.scene, []
        if self.obstacle and self.obstacle.settings and "rule" not in scene.hide:
            offered.append(button("Take one point at a time", "turn.singly", class_="primary"))
        if "data" not in scene.hide and not scene.lesson:
            is_stuck = self.obstacle and not offered
            title, look = ("Try a small one", "primary") if is_stuck else ("Another one", False)
            offered.append(button(title, "turn.another", class_=look))
        return [element("div", *offered, button("Close", "turn.close"), class_="row")]


def _next_question(lab: Lab, run: Run) -> Question:
    scene, event = lab.scene, lab.timeline.event_at(run, lab.scene.step + 1)
    if not (scene.hidden or scene.layer):
        return question_of(scene, event)
    from perceptron.lab.by_hand.layer_question import question_of_all  # Downloaded on demand.

    return question_of_all(scene, run, event)


def desk_of(lab: Lab) -> Desk:
    if lab.sitting and lab.sitting.part.kind == "trace":
        from perceptron.lab.exercises.trace_desk import TraceDesk  # Downloaded on demand.

        desk = TraceDesk(lab, lab.sitting)
        if work_of(desk.scene) == work_of(lab.scene):
            return desk
    return RunDesk(lab)


def entry_at(lab: Lab, desk: Desk) -> Entry:
    entry = lab.activity.entry
    if entry is None or entry.place != desk.place:
        typed = desk.recall()
        entry = lab.activity.entry = Entry(desk.place, decided=typed is not None, typed=typed or {})
    entry.decided |= bool(desk.question and desk.question.always_updates)
    return entry


def posed(lab: Lab, subject: Subject) -> Subject:
    """The subject with the question in it, and without the marks that would answer that."""
    desk = desk_of(lab)
    question, entry, scene = desk.question, entry_at(lab, desk), lab.scene
    theta = question.step.before if question else desk.weights
    if theta is None or entry.watching:
        return subject
    asked = Asked(tuple(theta.tolist()))
    if question and (visit := question.step.visit):
        asked = asked._replace(point=visit.place)
    if question and question.several:  # Their weights are typed, and are those on show.
        return replace(subject, asked=asked)
    if question and entry.decided:
        reach, grain = _reach(question), _grain(question)
        if not (desk.checks or question.always_updates):  # Neither may tell whether it updates.
            reach, grain = _usual_reach(question), grain * lab.rule.uses_rate
        attempt = entry.numbers(question)
        asked = asked._replace(attempt=attempt, reach=reach, grain=grain, bias=scene.bias)
    if not lab.rule.has_weights:
        return replace(subject, asked=asked)
    return replace(subject, model=lab.rule.model(scene, theta[None], None, 0), asked=asked)


def _reach(question: Question) -> float:
    """How far w is likely to move."""
    moves = length(question.change[:-1])
    return moves if question.always_updates else max(moves, _usual_reach(question))


def _usual_reach(question: Question) -> float:
    visit = question.step.visit
    return question.scene.rate * length(visit.x) if visit else 0.0


def _grain(question: Question) -> float:
    """What a drag moves by: the rate, if the update is made of whole multiples of it."""
    rate, visit = question.scene.rate, question.step.visit
    if visit is None:
        return 0.0
    multiples = np.append(question.change / rate, visit.x)
    return rate if np.allclose(multiples, multiples.round(), rtol=0) else 0.0
