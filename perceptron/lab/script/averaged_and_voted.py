"""The scripts of the averaged and voted rules: the perceptron's, and then a use for its path."""

from typing import cast

from perceptron.core.slices import Steps
from perceptron.core.training.averaged_run import AveragedRun
from perceptron.core.training.voted_run import VotedRun
from perceptron.lab.script import mistake_driven, printout
from perceptron.lab.script.code_cells import Cell, Learning, Stretch, blocks, lines

HELD = "held = np.diff([0, *times, STEPS])  # the visits after which each entry of `path` was held"
AVERAGE = """\
w = np.average([w for w, _ in path], axis=0, weights=held)
b = np.average([b for _, b in path], weights=held)
"""
VOTE = '''\
def vote(x):
    """The votes for the positive class, less those against."""
    voters = zip(path, held)
    return sum(votes * np.where({score} {fires} 0, 1, -1) for (w, b), votes in voters if votes)
'''


def averaged(stretch: Stretch) -> Steps[Learning]:
    learning = yield from _perceptron(stretch)
    run = cast(AveragedRun, stretch.run)
    mean, size = run.average_at(stretch.step)[0], printout.size_of(run, stretch.step)
    result = printout.result(
        stretch.problem, size, "count_wrong", "points that the average gets wrong"
    )
    same = printout.same("PAGE_AVERAGE", "np.append(w, b)", mean, size, 9)
    words = "Predict with the mean of the weights held after each visit."
    cell = Cell("The average", words, blocks(lines(HELD, AVERAGE), result))
    return learning._replace(cells=[*learning.cells[:-1], cell, printout.cell(same)])


def voted(stretch: Stretch) -> Steps[Learning]:
    learning = yield from _perceptron(stretch)
    problem, fires = stretch.problem, ">" if stretch.scene.value("tie") == "negative" else ">="
    *training, last = learning.cells
    # A script's close calls are listed for its latest weights, and are no use to earlier voters.
    score = "x @ w + b" if "CLOSE_CALLS" in training[0].code else "score(w, b, x)"
    wrong = f"np.sum((vote(X{{0}}) {fires} 0) != (Y{{0}} > 0))"
    result = lines(
        f'print("points that the vote gets wrong:", {wrong.format("")})',
        not problem.train.all() and f'print("and of the test rows:", {wrong.format("_test")})',
    )
    words = "Each set of weights votes once for every visit after which it was held."
    cell = Cell("The vote", words, blocks(HELD, VOTE.format(score=score, fires=fires), result))
    most = int(cast(VotedRun, stretch.run).votes_at(stretch.step).max())
    votes = f'assert held.max() == {most}, "The page has other votes."'
    last = last._replace(code=lines(votes, last.code))
    return learning._replace(cells=[*training, cell, last], scores="vote({X})")


def _perceptron(stretch: Stretch) -> Steps[Learning]:
    scene, tie = stretch.scene.having(pocket=False), stretch.scene.value("tie")
    written = mistake_driven.perceptron(scene.rate, tie, scene.value("form"))
    return mistake_driven.learning(stretch._replace(scene=scene), written, tie, timed=True)
