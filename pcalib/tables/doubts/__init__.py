"""Every doubt that a table can leave. Each is a function that may return a question."""

from collections.abc import Callable

from pcalib.tables.doubts import cells, columns, rows, shape, sides, values
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Question, Unanswered

DOUBTS: list[Callable[[Draft], Question | None]] = [
    cells.limits_of_detection,
    cells.scale_in_words,
    cells.numbers_in_another_spelling,
    cells.mixed_units,
    cells.words_among_numbers,
    shape.long_format,
    shape.square_of_pairs,
    sides.on_its_side,
    shape.rows_of_summaries,
    columns.not_measurements,
    values.codes_for_unknown,
    values.rows_of_zeros,
    values.zeros_for_gaps,
    values.raw_counts,
    rows.loss_of_rows,
    rows.subjects_or_groups,
    rows.series_or_sorted,
]


def require_no_doubt(draft: Draft) -> None:
    """Ask everything at once, by going on as if each first answer had been given."""
    questions: list[Question] = []
    for doubt in DOUBTS:
        try:
            question = doubt(draft)
        except ValueError:
            if not questions:
                raise
            break  # The fault may lie in an answer that we supposed.
        if question is None:
            continue
        questions.append(question)
        if not question.answers[0].settings:
            break
        draft = draft.after(question.answers[0])
    if questions:
        raise Unanswered(questions)
