"""The random walk's part in homework: setting, doing and marking it, and Your turn."""

from dataclasses import replace

from perceptron.lab.exercises import formats, hiding, ready, stored_work
from perceptron.lab.exercises.exercise import KINDS, Work
from perceptron.lab.exercises.quantities import QUANTITIES
from perceptron.lab.exercises.wording import MEASURE_TITLES
from perceptron.lab.marking.hand_in import HandIn, write_code
from perceptron.lab.state.scene import PARTS

STUDENTS = ["", "ada", "A da", "bo", "<b>类"]
ANSWERS = ["", "1", "2", "-3/2", "x", "1e300", "-;1,2,0", "w=1,1&b=-1.5", "step=9", "\ud800"]
SWITCHING = ("homework.identify", "homework.claim", "homework.put_away")


def choices(lab, rng, number):
    """Weights, actions and arguments. What is open gets most of them."""
    sitting, builder, turn = lab.lab.sitting, lab.lab.builder, lab.scene.turn
    small, name = str(rng.randrange(4)), rng.choice([*ready.exercises()])
    exercise = builder.exercise if builder else ready.named(name)
    exercise = replace(exercise, assessed=rng.random() < 0.5)
    link, on = f"exercise={formats.pack(exercise)}", rng.choice(["true", "false"])
    student, answer = rng.choice(STUDENTS), rng.choice(ANSWERS)
    work = Work(exercise.key, student, tuple(rng.choice(ANSWERS[:-1]) for _ in exercise.parts))
    code = write_code(HandIn(work, 5))
    opening = [
        (0.7, "opening.address", {"link": link}),
        (0.7, "builder.begin", {}),
        (0.7, "turn.begin", {}),
        (0.3, "marking.link", {"value": f"#{link}"}),
        (0.5, "marking.add", {"names": ["a"], "sizes": [len(code)], "payload": code.encode()}),
        (0.7, f"marking.{rng.choice(['begin', 'clear', 'save', 'resume'])}", {}),
        (0.7, f"marking.{rng.choice(['show', 'review'])}", {"value": "0"}),
        (0.3, "page.dialog", {"name": rng.choice(["marking", "hand-in"]), "address": "./"}),
    ]
    doing = [
        (10, "homework.go", {"value": str(rng.randrange(7))}),
        (8, f"homework.{rng.choice(['answer', 'write'])}", {"value": answer}),
        (8, "homework.identify", {"value": student}),
        (3, "homework.claim", {"value": rng.choice(["yes", "no"])}),
        (6, f"homework.{rng.choice(['enter', 'restart', 'put_away', 'erase', 'leave'])}", {}),
        (3, f"handing_in.{rng.choice(['begin', 'save'])}", {}),
        (0.5, "handing_in.resume", {"student": student, "work": code}),
    ]
    plain = ["remove", "use_scene", "add_row", "try_out", "bring_back", "send", "make_new", "close"]
    field, value = rng.choice(
        [("marks", number), ("updates", small), ("right", small), ("tolerance", number),
         ("text", answer), ("quantity", rng.choice([*QUANTITIES]))]
    )  # fmt: skip
    setting = [
        (4, "builder.add", {"value": rng.choice([*KINDS])}),
        (8, f"builder.{rng.choice(plain)}", {}),
        (3, f"builder.{rng.choice(['choose', 'move', 'remove_row'])}", {"value": small}),
        (3, "builder.edit", {"name": field, "value": value}),
        (2, "builder.condition", {"name": "name-0", "value": rng.choice([*MEASURE_TITLES])}),
        (1, "builder.condition", {"name": "value-0", "value": number}),
        (1, "builder.choice", {"name": small, "value": answer}),
        (1, "builder.hide", {"name": rng.choice([*PARTS]), "value": on}),
        (2, "builder.about", {"name": rng.choice(["title", "assessed", "variants"]), "value": on}),
        (1, "builder.start", {"value": rng.choice(["nothing", name, str(rng.randrange(1, 15))])}),
        (0.5, "builder.reopen", {"value": f"#{link}"}),
    ]
    steps = ["check", "check", "show", "show", "onward", "undecide", "take_back", "singly"]
    by_hand = [
        (8, "turn.decide", {"value": rng.choice(["yes", "no"])}),
        (6, "turn.write", {"name": small, "value": number}),
        (12, f"turn.{rng.choice([*steps, 'another', 'close'])}", {}),
    ]
    return (
        opening + doing * bool(sitting) + setting * bool(builder and not sitting) + by_hand * turn
    )


def answers_on(lab, students=STUDENTS[1:]):
    """The answers to the open exercise that are in use, or are kept under these identifiers."""
    if not (sitting := lab.lab.sitting):
        return set()
    key, kept = sitting.exercise.key, lab.lab.homework
    works = [sitting.work, *(stored_work.taken_out(key, student, kept) for student in students)]
    is_typed = [part.kind != "goal" for part in sitting.parts]  # A goal's follows the figure.
    return {
        (n, w.answer(n)) for w in works for n, typed in enumerate(is_typed) if typed and w.answer(n)
    }


def assert_homework_is_kept(lab, kind, answers):
    """A reload would bring back the work and the draft, and a change of identifier loses none."""
    sitting, builder, kept = lab.lab.sitting, lab.lab.builder, lab.lab.homework
    if builder and builder.exercise.parts:
        assert formats.unpack(kept["draft"]) == builder.exercise
    if sitting and not sitting.has_feedback:
        assert hiding.kept_back(lab.scene) is lab.scene
    if sitting and sitting.name:
        again = stored_work.recalled(sitting.exercise.key, len(sitting.parts), kept)
        assert again.answers == tuple(map(sitting.work.answer, range(len(sitting.parts))))
        assert kind not in SWITCHING or answers <= answers_on(lab, STUDENTS)
