"""A lesson on paper: every page with its figure and its question, and no answers."""

from perceptron.core.slices import Steps, between
from perceptron.lab.lab import Lab
from perceptron.lab.lessons.course import Page, course
from perceptron.lab.markup import Node, element, paragraph
from perceptron.lab.paper import handout, parts
from perceptron.lab.rich_text import inline, paragraphs
from perceptron.lab.sharing.links import read_link
from perceptron.lab.sharing.pictures import lab_showing

FIGURE = 560, 390


def pages(lab: Lab) -> Steps[list[Node]]:
    """The page on show is printed as it stands, and the others as they open."""
    number, lesson = lab.scene.lesson, course()[lab.scene.lesson]
    nodes = [element("h1", lesson.title, element("small", f"Lesson {number}"))]
    for place, page in enumerate(lesson.pages, 1):
        shown, progress = lab, place / len(lesson.pages)
        if page.id != lab.scene.page:
            scene = read_link(f"lesson={number}&page={page.id}")[0]
            shown = yield from between(progress, progress, lab_showing(scene, lab))
        words = element("div", element("h2", f"{number}.{place}"), *_words(page))
        figure = element("div", parts.figures(shown, FIGURE), parts.neuron_in_words(shown))
        kind = "lesson-page paired" if parts.is_paired(shown) else "lesson-page"
        nodes.append(element("section", words, figure, class_=kind))
        nodes += yield from between(progress, progress, handout.trace(shown))
        yield progress
    return nodes


def _words(page: Page) -> list[Node]:
    nodes = [*paragraphs(page.text, _term)]
    if page.question:
        nodes.append(paragraph(element("b", "Predict. "), *inline(page.question, _term)))
        answers = (element("li", *inline(answer)) for answer in page.answers)
        nodes.append(element("ol", *answers, type="A"))
    if page.challenge:
        nodes.append(paragraph(element("b", "Challenge. "), *inline(page.challenge, _term)))
    return nodes


def _term(words: str, _: str) -> Node:
    return element("em", words)
