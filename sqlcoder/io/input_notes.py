"""What a job's summary says of its input: all that was dropped, merged or set aside."""

from collections.abc import Sequence
from typing import Any

from ..engine.runner import Runner
from ..reports.words import counted
from .columns import Columns
from .postings import Postings, Sources, step_on_all

# The pairs are the words for one and for many.
_COUNTED = {
    "rows_without_id": ("row has no id, and was dropped", "rows have no id, and were dropped"),
    "merged_rows": ("row repeats an id, and was merged", "rows repeat an id, and were merged"),
    "repeated_skill_rows": ("skill row is a repeat, and counts once", "skill rows are repeats, and count once"),
    "skill_rows_of_unknown_ids": (
        "skill row has an id that no posting has, and was ignored",
        "skill rows have an id that no posting has, and were ignored",
    ),
    "postings_without_skills": ("posting has no skills", "postings have no skills"),
    "reviewed_postings": ("posting has a reviewed code", "postings have a reviewed code"),
    "departed_reviews": (
        "reviewed posting has left the source, and is still learned from",
        "reviewed postings have left the source, and are still learned from",
    ),
    "reviews_of_unknown_ids": (
        "reviewed code has an id that no posting has, and was not used",
        "reviewed codes have an id that no posting has, and were not used",
    ),
    "invalid_reviews": (
        "reviewed code is no full code of the classification. It stands, but is not learned",
        "reviewed codes are no full code of the classification. They stand, but are not learned",
    ),
}
_HAVE = ("posting has", "postings have")
_UNLABELLED = ("It counts as unlabelled.", "They count as unlabelled.")
_FATES = {
    "a coarser code": (
        "It counts as unlabelled, and can get only a code within that one.",
        "They count as unlabelled, and can get only a code within it.",
    ),
    "a finer code": ("It was cut to the level of the others.",) * 2,
}
_DOUBTS = {
    "nines": 'the code "{example}". If it means "no code", pass --missing {example}.',
    "depth": 'a code at another depth than most, such as "{example}". It is kept as given. With --classification, a '
    "coarser code is filled in.",
}


def note_counts(run: Runner, postings: Postings, sources: Sources) -> None:
    (counts,) = run.rows_of(postings.counts)
    if departed := postings.reviews.departed:
        tables = {"postings": postings.all, "reviews": postings.reviews.codes, "departed": departed}
        counts |= run.rows("reviews/review_counts", **tables)[0]
    if sources.skills is None:
        del counts["postings_without_skills"]
    for name, words in _COUNTED.items():
        if counts.get(name):
            run.note(f"{counted(counts[name], *words)}.")


def note_codes(run: Runner, postings: Postings, with_doubts: bool) -> None:
    chain, set_aside = run.chain("inputs/codes", given_codes=postings.codes.given), []
    if run.value("count(given_code)", postings.codes.changed_keys):
        counts = step_on_all(run, postings, "inputs/codes/set_aside_values", reviews=postings.reviews.codes)
        set_aside = chain.rows("set_aside_counts", set_aside_values=run.added_up(counts, ["n"]))
    for each in set_aside:
        of_one, of_many = _FATES.get(each["reason"], _UNLABELLED)
        fate = of_one if each["n"] == 1 else of_many
        run.note(f'{counted(each["n"], *_HAVE)} {each["reason"]}, such as "{each["example"]}". {fate}')
    for each in chain.rows("doubtful_codes") if with_doubts else []:
        run.note(f"{counted(each['n'], *_HAVE)} {_DOUBTS[each['doubt']].format(**each)}")


def note_unmet_missing(run: Runner, postings: Postings, named: Sequence[Any]) -> None:
    values = {"given_codes": postings.codes.given, "missing": Columns(missing=named).missing}
    for each in run.rows("inputs/codes/unmet_missing", **values) if named else []:
        run.note(f'--missing {each["val"]} has no effect: "{postings.columns.target}" has no such value.')
