"""What a job's summary says of its input: all that was dropped, merged or set aside."""

from collections.abc import Mapping

from .runner import Runner

_COUNTED = {
    "rows_without_id": "rows have no id, and were dropped",
    "merged_rows": "rows repeat an id, and were merged",
    "repeated_skill_rows": "skill rows are repeats, and count once",
    "skill_rows_of_unknown_ids": "skill rows have an id that no posting has, and were ignored",
    "postings_without_skills": "postings have no skills",
    "reviews_of_unknown_ids": "reviewed codes have an id that no posting has, and were ignored",
    "reviews_without_code": "reviews hold a placeholder or words in place of a code, and were ignored",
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


def note_counts(run: Runner, picked: Mapping[str, object]) -> None:
    (counts,) = run.rows("all_of", source=run.ref("input_counts"))
    if "picked_reviews" in picked:
        counts |= run.rows("review_counts")[0]
    if "picked_skills" not in picked:
        del counts["postings_without_skills"]
    for name, what in _COUNTED.items():
        if counts.get(name):
            run.note(f"{counts[name]:,} {what}.")


def note_codes(run: Runner, with_doubts: bool) -> None:
    for each in run.rows("set_aside_counts") if run.count("changed_keys") else []:
        fate = _FATES.get(each["reason"], "They count as unlabelled.")
        run.note(f'{each["n"]:,} postings have {each["reason"]}, such as "{each["example"]}". {fate}')
    for each in run.rows("doubtful_codes") if with_doubts else []:
        run.note(_DOUBTS[each["doubt"]].format(**each))
