"""What a job's summary says of its input: all that was dropped, merged or set aside."""

from collections.abc import Sequence
from typing import Any

from ..engine.runner import Runner
from .columns import Columns
from .postings import Postings, Sources, step_on_all

_COUNTED = {
    "rows_without_id": "rows have no id, and were dropped",
    "merged_rows": "rows repeat an id, and were merged",
    "repeated_skill_rows": "skill rows are repeats, and count once",
    "skill_rows_of_unknown_ids": "skill rows have an id that no posting has, and were ignored",
    "postings_without_skills": "postings have no skills",
    "reviewed_postings": "postings have a reviewed code",
    "departed_reviews": "reviewed postings have left the source, and are still learned from",
    "reviews_of_unknown_ids": "reviewed codes have an id that no posting has, and were not used",
    "invalid_reviews": "reviewed codes are no full code of the classification. They stand, but are not learned",
}
_FATES = {
    "a coarser code": "They count as unlabelled, and can get only a code within it.",
    "a finer code": "It was cut to the level of the others.",
}
_DOUBTS = {
    "nines": '{n:,} postings have the code "{example}". If it means "no code", pass --missing {example}.',
    "depth": '{n:,} postings have a code at another depth than most, such as "{example}". It is kept as '
    "given. With --classification, a coarser code is filled in.",
}


def note_counts(run: Runner, postings: Postings, sources: Sources) -> None:
    (counts,) = run.rows_of(postings.counts)
    if departed := postings.reviews.departed:
        tables = {"postings": postings.all, "reviews": postings.reviews.codes, "departed": departed}
        counts |= run.rows("reviews/review_counts", **tables)[0]
    if sources.skills is None:
        del counts["postings_without_skills"]
    for name, what in _COUNTED.items():
        if counts.get(name):
            run.note(f"{counts[name]:,} {what}.")


def note_codes(run: Runner, postings: Postings, with_doubts: bool) -> None:
    chain, set_aside = run.chain("inputs/codes", given_codes=postings.codes.given), []
    if run.value("count(given_code)", postings.codes.changed_keys):
        counts = step_on_all(run, postings, "inputs/codes/set_aside_values", reviews=postings.reviews.codes)
        set_aside = chain.rows("set_aside_counts", set_aside_values=run.added_up(counts, ["n"]))
    for each in set_aside:
        fate = _FATES.get(each["reason"], "They count as unlabelled.")
        run.note(f'{each["n"]:,} postings have {each["reason"]}, such as "{each["example"]}". {fate}')
    for each in chain.rows("doubtful_codes") if with_doubts else []:
        run.note(_DOUBTS[each["doubt"]].format(**each))


def note_unmet_missing(run: Runner, postings: Postings, named: Sequence[Any]) -> None:
    values = {"given_codes": postings.codes.given, "missing": Columns(missing=named).missing}
    for each in run.rows("inputs/codes/unmet_missing", **values) if named else []:
        run.note(f'--missing {each["val"]} has no effect: "{postings.columns.target}" has no such value.')
