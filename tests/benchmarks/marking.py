"""Marking a class in the page: from choosing the platform's zip to the table of marks."""

import random
from dataclasses import replace
from time import perf_counter

from perceptron.lab.by_hand.tracing import right_answer
from perceptron.lab.exercises import formats, scenes
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.exercises.judging import parts_for
from tests.lab.marking.classroom import EXERCISE, LI_HANG, code, zipped

FIVE_PARTS = replace(EXERCISE, parts=(*EXERCISE.parts, Part("trace", LI_HANG, updates=3)))


def platform_zip(exercise, students):
    """Every student has weights of their own, and a whole trace."""
    chance, files = random.Random(0), {}
    for student in (f"s{number:04}" for number in range(students)):
        weights = "w={:.2f},{:.2f}&b={:.2f}".format(*(chance.uniform(-3, 3) for _ in range(3)))
        trace = right_answer(scenes.opening_of(parts_for(exercise, student)[-1].scene), 3)
        answers = weights, str(chance.randint(5, 9)), chance.choice("12"), f"As {student}.", trace
        files[f"{student}/hand-in.txt"] = code(student, answers, exercise=exercise)
    return zipped(files)


def seconds(page, contents, until):
    start = perf_counter()
    file = {"name": "class.zip", "mimeType": "application/zip", "buffer": contents}
    page.set_input_files("#hand-ins", file)
    page.locator("#marks-summary, #message-text", has_text=until).wait_for()
    return perf_counter() - start


def marking(rig, sizes=(200, 2000)):
    yield "Five parts, one of each kind", "s"
    with rig.page("lab/") as page:
        page.click("[data-opens=share]:visible")
        page.get_by_text("Make it an exercise").click()
        page.click("#share-dialog [data-action='marking.begin']")
        for kind, variants in ("the same numbers", False), ("variants", True):
            exercise = replace(FIVE_PARTS, variants=variants)
            page.fill("#marking-link", f"#exercise={formats.pack(exercise)}")
            page.press("#marking-link", "Enter")
            page.wait_for_timeout(500)
            for students in sizes:
                contents, done = platform_zip(exercise, students), f"{students:,} students marked"
                yield f"{students:,} hand-ins, {kind}", seconds(page, contents, done)
                page.click("[data-action='marking.clear']")
                page.wait_for_selector("#marks-summary", state="detached")
        large = zipped({"film": bytes(2**28)})
        yield "Refusing a zip that unpacks to 256 MB", seconds(page, large, "which is the limit")
