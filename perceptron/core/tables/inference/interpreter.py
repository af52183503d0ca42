"""From cells to a table: settle each choice, say what was guessed, and ask what is in doubt."""

from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.core.limits import MAX_CELLS, MAX_COLUMNS
from perceptron.core.slices import Steps, between
from perceptron.core.tables.choices import Choices, Question
from perceptron.core.tables.formats.cells import Cells
from perceptron.core.tables.inference import classes, features, identifiers
from perceptron.core.tables.inference.arrangement import other_arrangement
from perceptron.core.tables.inference.header import TOO_FEW_COLUMNS
from perceptron.core.tables.inference.label_column import label_candidates, label_questions
from perceptron.core.tables.inference.parsing import Parsed, parse
from perceptron.core.tables.inference.pixels import are_pixels
from perceptron.core.tables.inference.series import Series
from perceptron.core.tables.result import Column, Table
from perceptron.core.text.number_grammar import to_number
from perceptron.core.text.phrases import quoted, rows

SAMPLE_ROWS = 6


def interpret(cells: Cells, choices: Choices) -> Steps[Table]:
    """Give the cells their meaning. What a choice could mend is a question, not an error."""
    parsed = yield from between(0, 0.8, parse(cells, choices.header, choices.decimal))
    table = yield from between(0.8, 1, _Interpreter(cells, parsed, choices).table())
    yield 1.0
    return table


class _Interpreter:
    """Each step settles some of `choices`, and adds its notes and questions."""

    def __init__(self, cells: Cells, parsed: Parsed, asked: Choices) -> None:
        self.cells, self.parsed, self.columns, self.asked = cells, parsed, parsed.columns, asked
        for j in (asked.label or 0, *(asked.features or ())):
            if not 0 <= j < len(self.columns):
                raise ValueError(f"There is no column {j}. The last is {len(self.columns) - 1}.")
        self.choices = replace(asked, header=parsed.body.has_header, decimal=parsed.decimal or ".")
        self.notes, self.doubts = [*cells.notes, *parsed.body.notes], [*parsed.body.questions]
        self.ids = set() if asked.typed else identifiers.find_identifiers(self.columns)
        self.numbers = np.array(parsed.body.numbers)
        self.keep = np.ones(len(self.numbers), dtype=bool)

    def ask(self, text: str, option: str, *columns: int) -> None:
        self.doubts.append(Question(text, option, columns))

    def table(self) -> Steps[Table]:
        if self.cells.encoding is None:
            fact = "The text is in neither Unicode nor Windows Western"
            self.ask(f"{fact}. Choose the encoding in which its names read correctly.", "encoding")
        elif self.cells.encoding == "cp1252":
            self.notes.append("Read as Windows Western. If names look wrong, choose an encoding.")
        candidates = self.choose_label()
        label, target = candidates[0], self.columns[candidates[0]]
        yield 0.1
        chosen = self.choose_features(label)
        described = tuple(self.describe(j, label, chosen) for j in range(len(self.columns)))
        self.check_decimals((*chosen, label))
        names, encodings = yield from between(0.2, 0.6, self.encode(chosen))
        may_total = self.keep[-1] and not self.asked.typed
        if may_total and features.end_in_totals([self.columns[j] for j in chosen]):
            self.leave_out(self.numbers == self.numbers[-1], "it is the total of the rows above")
        class_names, codes = self.read_labels(target)
        X, inputs = np.empty((len(codes), len(names)), order="F"), 0
        for j, encoding in encodings.items():
            X[:, inputs : inputs + len(encoding)] = encoding.T[self.columns[j].codes[self.keep]]
            inputs += len(encoding)
            yield 0.6 + 0.4 * inputs / len(names)
        if chosen[1:] and self.asked.features is None and not self.asked.typed:
            self.check_features(chosen, target, codes if class_names else codes[:0])
        if not len(X):
            self.ask("No row has every chosen column filled in.", "features")
        y = target.numbers[self.keep]
        if class_names and (not target.numeric or np.isnan(y).any()):
            y = np.array(class_names, dtype=object)[codes.astype(int)]
        shown = range(min(SAMPLE_ROWS, len(target)))
        return Table(
            X=X,
            y=y,
            codes=codes,
            feature_names=tuple(names),
            label_name=target.name,
            class_names=class_names,
            notes=tuple(self.notes),
            choices=replace(self.choices, label=label, features=chosen),
            columns=described,
            label_candidates=tuple(candidates),
            doubts=tuple(self.doubts),
            sample=tuple(tuple(column.text(i) for column in self.columns) for i in shown),
            left_out=len(target) - len(X) + len(self.parsed.body.overlong),
        )

    def choose_label(self) -> list[int]:
        """The label's column, then its rivals."""
        if self.asked.label is not None:
            return [self.asked.label]
        taken = self.ids.union(self.asked.features or ())
        for j, column in enumerate(self.columns):
            if column.kind == "ignored" or (self.columns[2:] and identifiers.counts_up(column)):
                taken.add(j)
        candidates = [j for j, each in enumerate(self.cells.declared) if each.is_label]
        if len(candidates) != 1:
            candidates = label_candidates(self.columns, taken, self.asked.typed)
            target = self.columns[candidates[0]]
            if sign := other_arrangement(self.parsed.body, self.columns, target):
                advice = "Give each point a row, or choose the label to read the table as it is."
                self.ask(f"{sign} {advice}", "label", *candidates)
            else:
                self.doubts += label_questions(self.columns, candidates, self.parsed.body)
        self.notes.append(f"Took {quoted(self.columns[candidates[0]].name)} as the label.")
        return candidates

    def choose_features(self, label: int) -> tuple[int, ...]:
        columns, asked = self.columns, self.asked
        taken = {label, *columns[label].parts}
        wanted = asked.features
        if wanted is None:
            wanted = tuple(features.default_features(columns, taken, self.ids))
        chosen = [j for j in dict.fromkeys(wanted) if j != label and features.is_usable(columns[j])]
        for j in set(wanted) - {label, *chosen}:
            self.ask(self.unusable(columns[j]), "features", j)
        others = [each for j, each in enumerate(columns) if j not in taken and each.filled]
        if not others:
            self.ask(TOO_FEW_COLUMNS, "label")
        elif not any(map(features.is_usable, others)):
            self.ask(self.unusable(others[0]), "label")
        elif not chosen:
            self.ask("Choose at least one feature.", "features")
        if len(chosen) > 1 and features.is_bias_input(first := columns[chosen[0]]):
            is_open = asked.bias is None and asked.features is None
            is_open = is_open and not are_pixels([columns[j] for j in chosen])
            self.choices = replace(self.choices, bias=None if is_open else bool(asked.bias))
            fact = f"{quoted(first.name)} is {first.texts[0]} in every row"
            if is_open:
                self.ask(f"{fact}, as a book's bias input is.", "bias")
            elif asked.bias:
                weight = "b" if first.values[0] > 0 else "−b"
                self.notes.append(f"{fact}: it is the bias input, and its weight is {weight}.")
                del chosen[0]
        return tuple(chosen)

    def unusable(self, column: Series) -> str:
        if not column.words:
            return f"The column {quoted(column.name)} holds no values, so it can't be a feature."
        row = int(column.is_word.argmax())
        return (
            f"Row {self.numbers[row]}, column {quoted(column.name)}: {quoted(column.text(row))} is "
            "neither a number nor one of a few categories, so the column can't be a feature."
        )

    def describe(self, j: int, label: int, chosen: tuple[int, ...]) -> Column:
        column, why = self.columns[j], ""
        words = features.holds_categories(column)
        if j != label and j not in chosen and j not in self.columns[label].parts:
            only_counts = self.asked.features is None and identifiers.counts_up(column)
            why = features.objection(column, j in self.ids or only_counts)
            if words and not why and self.asked.features is None:
                why = "it holds categories, which are features only when they are chosen"
            if why and not column.parts:
                self.notes.append(f"Left out {quoted(column.name)}: {why}.")
            why = why or "it was not chosen"
        return Column(column.name, features.is_usable(column), why, words, column.parts)

    def check_decimals(self, used: tuple[int, ...]) -> None:
        """Numbers such as 1,234 can be read in two ways."""
        decimal = self.parsed.decimal
        if decimal == ",":
            self.notes.append("Read commas in numbers as decimal marks.")
        # Where nothing hints at a decimal comma, 1.234 means what it says.
        hinted = decimal == "," or (decimal is None and self.cells.separator == ";")
        for j in used:
            column, text = self.columns[j], self.parsed.two_ways.get(j)
            if text and column.mostly_numbers and ("," in text or hinted):
                row = self.numbers[(column.codes == column.texts.index(text)).argmax()]
                place = f"Row {row}, column {quoted(column.name)}: {quoted(text)}"
                if decimal is None:
                    readings = " or ".join(f"{to_number(text, mark):g}" for mark in ".,")
                    self.ask(f"{place} could be {readings}.", "decimal")
                    self.choices = replace(self.choices, decimal=None)
                    return
                self.notes.append(f"{place} is read as {to_number(text, decimal):g}.")

    def encode(self, chosen: tuple[int, ...]) -> Steps[tuple[list[str], dict[int, Floats]]]:
        """The features' names, and by column, their values for each of its texts."""
        names, encodings = [], {}
        for done, j in enumerate(chosen):
            more, encodings[j], notes = features.encode(self.columns[j], self.asked.merge)
            names += more
            if len(names) >= MAX_COLUMNS or len(names) * len(self.keep) > MAX_CELLS:
                limits = f"{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells"
                self.ask(f"With a feature for each word, the table is past {limits}.", "features")
                return [], {}
            self.notes += notes
            self.require(self.columns[j], ~np.isnan(encodings[j][0])[self.columns[j].codes])
            yield done / len(chosen)
        return names, encodings

    def require(self, column: Series, has_value: Mask) -> None:
        """Leave out the rows that have no value in this column."""
        lost, name = self.keep & ~has_value, quoted(column.name)
        if not lost.any():
            return
        gaps, slips = lost & ~column.is_word, lost & column.is_word
        if gaps.any():
            self.leave_out(gaps, f"no value in {name}")
        if slips.any():
            text = quoted(column.text(int(slips.argmax())))
            self.leave_out(slips, f"{text} in {name} is not a usable number")

    def leave_out(self, which: Mask, why: str) -> None:
        self.notes.append(f"Left out {rows(self.numbers[which].tolist())}: {why}.")
        self.keep &= ~which

    def read_labels(self, target: Series) -> tuple[tuple[str, ...], Floats]:
        """The classes' names and each row's class, or no names and each row's number."""
        asked, name = self.asked, quoted(target.name)
        numeric = target.numeric and not target.looks_like_classes
        numeric = numeric if asked.numeric is None else asked.numeric and target.mostly_numbers
        self.choices = replace(self.choices, numeric=numeric)
        self.notes += features.about_numbers(target)
        if asked.numeric and not numeric:
            self.notes.append(f"{name} holds text, so it is read as classes.")
        if numeric:
            self.notes.append(f"Took {name} as a number to predict.")
            self.require(target, ~np.isnan(target.numbers))
            return (), target.numbers[self.keep]
        self.require(target, classes.classify(target, asked.merge).codes >= 0)
        found = classes.classify(target, asked.merge, self.keep)
        self.notes += classes.about_spellings(target, found)
        if asked.merge is None:
            self.doubts += classes.spelling_questions(target)
            if found.respelled or target.rival_spellings:
                self.choices = replace(self.choices, merge=bool(found.respelled))
        lone = classes.doubtful_rows(target, found, self.keep)
        if lone.any() and asked.lone is None:
            self.ask(classes.about_doubtful_rows(target, lone, self.numbers), "lone")
        elif lone.any() and not asked.lone:
            self.leave_out(lone, "the class is taken for a slip")
            found = classes.classify(target, asked.merge, self.keep)
        return found.names, found.codes[self.keep].astype(float)

    def check_features(self, chosen: tuple[int, ...], target: Series, codes: Floats) -> None:
        """A feature that was taken by default may be an ID, or the label over again."""
        copies = [j for j in chosen if features.determines(self.columns[j], codes, self.keep)]
        for j in chosen:
            column, name = self.columns[j], quoted(self.columns[j].name)
            is_serial = j == 0 and identifiers.could_be_serial_numbers(column)
            if is_serial and not column.heading:
                self.ask(f"{name} holds long numbers that may only identify rows.", "features", j)
            elif is_serial or identifiers.counts_up(column):
                self.notes.append(f"If {name} only numbers the rows, take it out of the features.")
            elif j in copies and len(copies) < len(chosen):
                fact = f"{name} determines {quoted(target.name)} exactly"
                if self.asked.label is None and column.distinct == target.distinct:
                    self.ask(f"{fact}, so it may be the label over again.", "features", j)
                else:  # as in many an exercise, where one feature passes a threshold
                    self.notes.append(f"{fact}.")
