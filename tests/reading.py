"""Sources as the canonical table has them, for the tests of reading."""

from sqlcoder.io.finding import Reading, find_inputs
from sqlcoder.io.loading import load, need_dates
from sqlcoder.jobs.opening import open_job
from sqlcoder.options.shared import PostingOptions


def read_postings(**given):
    """The postings in the order of their ids, each with the names of its `skills`, and the job's notes."""
    options = PostingOptions(**{name: value for name, value in given.items() if value is not None})
    with open_job(options) as run:
        postings = load(run, find_inputs(run, options.given(), Reading())).postings
        need_dates(run, postings)
        names = dict(zip(*run.read(postings.skill_names).to_pydict().values(), strict=True))
        rows = run.read(postings.all).sort_by("id").to_pylist()
    return [row | {"skills": sorted(names[n] for n in row["skill_ids"])} for row in rows], run.notes
