"""Setting an exercise. The device keeps the draft as it changes."""

import re
from dataclasses import replace
from typing import Any

from perceptron.core.text.phrases import count
from perceptron.lab.actions import homework
from perceptron.lab.activity import Message
from perceptron.lab.exercises import building, formats, ready, scenes, versions
from perceptron.lab.exercises.building import Builder
from perceptron.lab.exercises.exercise import Condition, Exercise, Part
from perceptron.lab.lab import Lab
from perceptron.lab.lessons.course import course
from perceptron.lab.lessons.goals import OF_A_POINT
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import PARTS
from perceptron.lab.state.setting_types import InputError, read_number

NO_MISTAKES = Condition("mistakes", "is", 0)
NUMBERS = ("marks", "updates", "tolerance", "right")
MOST_UNDONE = 20


def begin(lab: Lab) -> None:
    """Open the builder on the draft that the device has kept."""
    if not lab.builder:
        resume(lab, 0)
    lab.tell(close=True, focus="builder", building=_builder(lab).index)


def resume(lab: Lab, index: int) -> None:
    try:
        exercise = formats.unpack(lab.homework.get("draft", ""))
        homework.check_scenes(exercise)
    except InputError:
        exercise = Exercise(lab.scene.title)
    lab.builder = Builder(exercise, max(0, min(index, len(exercise.parts) - 1)))


def close(lab: Lab) -> None:
    lab.builder = None
    lab.tell(building=None, focus="figure")


def start(lab: Lab, value: str = "") -> None:
    """Begin again, from "nothing", a lesson's number or a ready exercise's name."""
    lab.resend("builder-start")
    if value == "nothing":
        take(lab, Exercise())
    elif value.isdigit():
        take(lab, building.from_lesson(course()[int(value)]))
    elif value:
        take(lab, ready.named(value))


def reopen(lab: Lab, value: str = "") -> None:
    """Edit the exercise in a link."""
    lab.resend("builder-reopen")
    if value.strip():
        edit_again(lab, ready.linked(value))


def edit_again(lab: Lab, exercise: Exercise) -> None:
    """One from a link or a file may have gone to students already."""
    homework.check_scenes(exercise)
    take(lab, versions.as_sent(exercise))


def take(lab: Lab, exercise: Exercise) -> None:
    """Put another exercise in place of the draft, which can be brought back."""
    homework.check_scenes(exercise)
    _change(lab, exercise, 0, loses=True)
    _show(lab)


def bring_back(lab: Lab) -> None:
    """The drafts go round in a ring, so what was written since the loss is not lost in its turn."""
    builder = _builder(lab)
    if builder.earlier:
        kept = (builder.exercise,) if builder.exercise.parts else ()
        lab.builder = replace(builder, earlier=(*kept, *builder.earlier[:-1]))
        _change(lab, builder.earlier[-1])
        _show(lab)
        if kept:
            presses = count(len(builder.earlier), "more press", "more presses")
            lab.activity.message = Message(f"The draft that you left is kept, {presses} away.")


def about(lab: Lab, name: str, value: str = "") -> None:
    """Change the exercise's title, or one of its switches."""
    given: dict[str, Any] = {name: value if name == "title" else value == "true"}
    _change(lab, replace(_builder(lab).exercise, **given))


def add(lab: Lab, value: str = "") -> None:
    """A new part of this kind, with the scene on show."""
    lab.resend("builder-add")
    if value:
        exercise = _builder(lab).exercise
        part = Part(value, building.link_of(lab.scene))
        if value == "goal":
            part = replace(part, goal=(NO_MISTAKES,))
        elif value == "choice":
            part = replace(part, choices=("", ""))
        _change(lab, replace(exercise, parts=(*exercise.parts, part)), len(exercise.parts))
        lab.tell(focus="builder-text")


def choose(lab: Lab, value: str) -> None:
    """Edit a part, counted from 1, with its scene on show."""
    _change(lab, _builder(lab).exercise, int(value) - 1)
    _show(lab)


def remove(lab: Lab) -> None:
    builder = _builder(lab)
    parts = _without(builder.exercise.parts, builder.index)
    _change(lab, replace(builder.exercise, parts=parts), loses=True)
    _show(lab)


def move(lab: Lab, value: str) -> None:
    builder = _builder(lab)
    parts, to = [*_without(builder.exercise.parts, builder.index)], builder.index + int(value)
    if 0 <= to <= len(parts):
        parts.insert(to, builder.part)
        _change(lab, replace(builder.exercise, parts=tuple(parts)), to)


def use_scene(lab: Lab) -> None:
    """Give the part the scene on show."""
    builder = _builder(lab)
    old = scenes.opening_of(builder.part.scene)
    part = replace(builder.part, scene=building.link_of(lab.scene, old.hide))
    if part.point is not None or part.kind == "goal":
        part = _pointed(part)
    _change(lab, builder.with_part(part), loses=True)


def hide(lab: Lab, name: str, value: str) -> None:
    """Hide one of the page's parts from students, or show it again."""
    scene = scenes.opening_of(_builder(lab).part.scene)
    hidden = (each for each in PARTS if (value == "true" if each == name else each in scene.hide))
    _edit(lab, scene=building.link_of(scene, tuple(hidden)))


def edit(lab: Lab, name: str, value: str = "") -> None:
    """Change one of the part's fields, as its control gives it."""
    if name not in NUMBERS:
        _edit(lab, **{name: value == "true" if name == "stated" else value})
        return
    lab.resend(f"builder-{name}")
    try:
        _edit(lab, **{name: formats.PART_FIELDS[name](read_number(value))})
    except InputError as error:
        lab.activity.message = Message(f"“{name.title()}” keeps its last good value: {error}.")


def choice(lab: Lab, name: str, value: str = "") -> None:
    """Reword one of the answers, counted from 0."""
    choices = _builder(lab).part.choices
    _edit(lab, choices=tuple(value if str(n) == name else old for n, old in enumerate(choices)))


def condition(lab: Lab, name: str, value: str = "") -> None:
    """Change a field of one of the goal's conditions. `name` is such as "relation-0"."""
    part, (field, _, number) = _builder(lab).part, name.partition("-")
    lab.resend(f"builder-{name}")
    goal = list(part.goal)
    if int(number) >= len(goal):
        return
    old = goal[int(number)]
    if field == "value":
        new = old._replace(value=read_number(value))
    elif field == "relation":
        new = old._replace(relation=value)
    elif value == "converged":
        new = Condition(value, "is", value=True)
    else:
        new = Condition(value, old.relation, 0 if isinstance(old.value, bool | str) else old.value)
    goal[int(number)] = new
    missing = tuple(pair for pair in part.missing if pair[0] != old.name)
    part = replace(part, goal=tuple(goal), missing=missing)
    _change(lab, _builder(lab).with_part(part if part.point is not None else _pointed(part)))


def add_row(lab: Lab) -> None:
    """One more condition, or one more answer."""
    part = _builder(lab).part
    if part.kind == "goal":
        _edit(lab, goal=(*part.goal, Condition("b", "is", 0) if part.goal else NO_MISTAKES))
    else:
        _edit(lab, choices=(*part.choices, ""))


def remove_row(lab: Lab, value: str) -> None:
    builder, index = _builder(lab), int(value)
    part = builder.part
    if part.kind == "goal":
        part = replace(part, goal=_without(part.goal, index))
    elif index + 1 == part.right:
        raise InputError("That is the right answer. Mark another as right first.")
    else:
        right = part.right - (index < part.right)
        part = replace(part, choices=_without(part.choices, index), right=right)
    _change(lab, builder.with_part(part), loses=True)


def try_out(lab: Lab) -> None:
    builder = _builder(lab)
    homework.try_out(lab, builder.exercise, index=builder.index)


def list_students(lab: Lab, value: str = "") -> None:
    lab.builder = replace(_builder(lab), students=value)


def send(lab: Lab) -> None:
    """The link has been copied, or the file saved, so later edits must reckon with its work."""
    if lab.builder and lab.builder.exercise.parts:
        _change(lab, versions.as_sent(lab.builder.exercise))


def make_new(lab: Lab) -> None:
    """Make the draft a new exercise, which doesn't accept the old one's hand-ins."""
    old = _builder(lab).exercise
    new = replace(old, sent=())
    if any(new.key == sent.key for sent in old.sent):
        raise InputError("Give it another title first, so that the two can be told apart.")
    _change(lab, new, loses=True)


def save(lab: Lab) -> None:
    send(lab)
    exercise = _builder(lab).exercise
    stem = re.sub(r"\W+", "-", exercise.title).strip("-")[:40] or "perceptron"
    lab.tell(save={"name": f"{stem}-exercise.json", "type": "application/json"})
    lab.activity.parcel = formats.write_file(exercise)


def _builder(lab: Lab) -> Builder:
    if not lab.builder:
        raise InputError("The builder is closed. Press Set homework, in Share.")
    return lab.builder


def _pointed(part: Part) -> Part:
    """A goal about a point is about the one that is selected in its scene."""
    scene = scenes.opening_of(part.scene)
    is_about = any(each.name in OF_A_POINT for each in part.goal)
    row = problem_of(scene).index_of(scene.selected) if is_about else None
    return replace(part, point=row)


def _without(items: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return items[:index] + items[index + 1 :]


def _edit(lab: Lab, **values: Any) -> None:
    builder = _builder(lab)
    _change(lab, builder.with_part(replace(builder.part, **values)))


def _change(lab: Lab, exercise: Exercise, index: int | None = None, *, loses: bool = False) -> None:
    """The draft is always one that its own file would give back."""
    old = _builder(lab)
    try:
        exercise = formats.read_file(formats.write_file(exercise))
    except InputError as error:
        raise InputError(str(error).replace("can't be read", "can't take that")) from None
    index = max(0, min(old.index if index is None else index, len(exercise.parts) - 1))
    is_lost = loses and old.exercise.parts and exercise != old.exercise
    earlier = (*old.earlier, old.exercise)[-MOST_UNDONE:] if is_lost else old.earlier
    lab.builder = Builder(exercise, index, earlier, old.students)
    lab.keep_homework({"draft": formats.pack(exercise)})
    lab.tell(building=index)


def _show(lab: Lab) -> None:
    """The teacher sees the part's scene with every control."""
    builder = _builder(lab)
    if builder.exercise.parts:
        lab.record(building.plain(scenes.opening_of(builder.part.scene)))
        lab.advance()
