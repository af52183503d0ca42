"""The list of lessons, the glossary, and the page of the lesson in progress."""

from functools import lru_cache

from perceptron.lab.exercises.judging import judge, judge_scene
from perceptron.lab.lab import Lab
from perceptron.lab.lessons import glossary
from perceptron.lab.lessons.course import REVEALED, Lesson, Page, course, page_at, places
from perceptron.lab.lessons.progress import Progress
from perceptron.lab.markup import Node, Readouts, button, control, element, paragraph
from perceptron.lab.readouts import part_controls
from perceptron.lab.rich_text import inline, paragraphs
from perceptron.lab.state.setting_types import Switch, Whole


def read(lab: Lab, out: Readouts) -> None:
    if lab.scene.lesson:
        _page(lab, out)
    if lab.activity.dialog == "lessons":
        out.content("course", *(_listed(n, each, lab.progress) for n, each in course().items()))
    if lab.activity.dialog == "glossary":
        out.content("glossary", *glossary.entries())


def _listed(number: int, lesson: Lesson, progress: Progress) -> Node:
    done = sum(bool(progress.get("done", (number, page.id))) for page in lesson.pages)
    finished = done == len(lesson.pages)
    standing = "✓ Done" if finished else f"{done} of {len(lesson.pages)}" if done else ""
    mark = element("span", standing, class_="is-w" if finished else "quiet")
    return element("li", button(lesson.title, "lessons.begin", number), mark)


def _page(lab: Lab, out: Readouts) -> None:
    scene, place = lab.scene, (lab.scene.lesson, lab.scene.page)
    page = page_at(*place)
    guess = scene.guess if page.is_answered_by(scene.guess) else 0
    out.entries |= _written(*place, guess)
    lacking = judge_scene(page.task, scene, lab.subject).words if page.goal else ""
    met = bool(page.goal) and not lacking
    praise = [part_controls.tick("Done"), *_rich(page.praise)]
    out.content("lesson-result", *(praise if met else []))
    opener = "Done before. " if lab.progress.get("done", place) else "Not yet. "
    out.content("lesson-missing", *([element("b", opener), lacking] if lacking else []))
    out.flag(lesson=True, challenge=page.challenge, met=met)
    out.flag(earlier=place != places()[0], later=place != places()[-1])
    if lab.ended:  # There is room for how the run ended, or for its last step, but not for both.
        out.content("arithmetic")
    if page.inputs and (chosen := lab.subject.chosen):
        for index, value in enumerate(chosen.x.tolist()):
            out.value(f"input-{index}", value)
    # Only here is it known whether the page is done, so the marks are made here.
    done = met if page.goal else bool(guess or not page.question)
    marks = lab.progress.note("answer", place, guess) | lab.progress.note("done", place, int(done))
    if marks and "progress" not in lab.activity.news:
        lab.tell(progress=marks)


@lru_cache(maxsize=1)
def _written(number: int, page_id: int, guess: int) -> dict[str, object]:
    out, lesson, page = Readouts(), course()[number], page_at(number, page_id)
    position = lesson.pages.index(page) + 1
    out.content("lesson-place", f"Lesson {number}, page {position} of {len(lesson.pages)}")
    out.content("lesson-title", lesson.title)
    out.content("lesson-text", *paragraphs(page.text, glossary.link))
    out.content("lesson-question", *_question(page, guess))
    out.content("lesson-answer", *([_verdict(page, guess)] if guess else []))
    controls = part_controls.settings(page.controls.items())
    for index, (title, most) in enumerate(page.inputs.items()):
        controls.append(control(f"input-{index}", title, Switch() if most == 1 else Whole(0, most)))
        out.limits(f"input-{index}", 0, most, 1)
    if guess or not page.question:  # Under an open question, a link would pass for an answer.
        controls += [button(title, "lessons.explore", link) for title, link in page.links.items()]
    out.content("lesson-controls", *controls)
    out.content("lesson-challenge", *_rich(page.challenge))
    out.content("lesson-hint-text", *_rich(page.hint))
    return out.entries


def _question(page: Page, guess: int) -> list[Node]:
    if not page.question:
        return []
    answers = part_controls.choices(
        page.prediction, "lessons.guess", str(guess), show_right=guess > 0
    )
    return [paragraph(element("b", "Predict. "), *_rich(page.question)), answers]


def _verdict(page: Page, guess: int) -> Node:
    if guess == REVEALED:
        verdict = element("b", *inline(page.answers[page.right - 1]), ". ")
    else:
        is_right = judge(page.prediction, str(guess)).share
        verdict = element("b", "Correct. " if is_right else "Not quite. ")
    return paragraph(verdict, *_rich(page.because))


def _rich(text: str) -> tuple[Node, ...]:
    return inline(text, glossary.link)
