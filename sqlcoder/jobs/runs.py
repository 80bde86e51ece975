"""One run against the one before: which rows still hold, and what has changed."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..counting.correction import Correction, sum_postings, work_out
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql, literal
from ..io.destinations.results import Previous
from ..io.files.formats import is_file
from ..io.models import Model
from ..io.months import Window
from ..io.postings import Postings
from ..methods.method import Learned, Method, Task
from ..options.declaration import Options
from ..reports.words import counted
from .quiet_nights import DIGEST

FALL_WORTH_TELLING = 0.02


def named_sources(options: Options, window: Window | None) -> dict[str, Any]:
    """For the run's record, by which `totals` and `freeze` find them again. A frame has no name."""

    def name(source: Any) -> Any:
        if isinstance(source, list | tuple):
            return list(map(name, source)) if all(map(name, source)) else None
        if is_file(source):
            return os.path.abspath(os.path.expanduser(source))
        return source if isinstance(source, str) else None

    given = options.given(["postings", "skills", "classification", "parents", "index", "official"])
    model = options.given().get("model")
    given["model"] = next(iter(model.files), None) if isinstance(model, Model) else model and Path(model)
    named = {option: name(source) or "" for option, source in given.items() if source is not None}
    return named | options.given(["carry"]) | ({"window": asdict(window)} if window else {})


def keep_unchanged(
    chain: LiveChain, previous: Previous, parameters: Mapping[str, Any], model_id: str, incremental: bool
) -> Sql:
    """Make `kept`, the earlier rows that still hold. Returns the postings that are left to code."""
    run = chain.engine
    before = json.loads(previous.record["parameters"]) if previous.record else {}
    before = {name: value for name, value in before.items() if name not in ("sources", DIGEST)}
    now = json.loads(json.dumps(parameters))
    changed = [name for name in ("method", *now, *before) if before.get(name) != now.get(name)]
    keeps = incremental and not changed
    if incremental and not keeps:
        reason = f"the {changed[0]} has changed" if previous.record else "there is no earlier run"
        run.note(f"Coded every posting, because {reason}.")
    kept = chain.make("kept", keeps=keeps)
    if not keeps:
        return chain["to_code"]
    left = chain.pipe("not_kept")
    run.note(f"Coded {counted(run.count(left), 'new or changed posting')}, and kept {run.count(kept):,}.")
    if outdated := _count_outdated(chain, model_id):
        run.note(
            f"The labelled postings, and so the model, have changed. An earlier model coded {outdated:,} of the kept "
            "rows. Run without --incremental to code them again."
        )
    return left


def _count_outdated(chain: LiveChain, model_id: str) -> int:
    """The kept rows that an earlier model coded."""
    return chain.engine.value(f"count(*) FILTER (model_id <> {literal(model_id)})", chain["kept"])


def correction_of_run(
    chain: LiveChain,
    postings: Postings,
    coder: Method,
    learned: Learned | None,
    previous: Previous,
    record: Mapping[str, Any],
) -> Correction | None:
    """None where some rows, or the model, are from a release that kept no residuals."""
    run, n_kept, n_imputed = chain.engine, record["n_kept"], record["n_kept"] + record["n_coded"]
    earlier = Correction.read(run, previous.probabilities) if n_kept else None
    if not n_imputed or (n_kept and earlier is None):
        return None
    if earlier and previous.record and previous.record["input_id"] == record["input_id"]:
        return earlier
    checks = coder.checks(learned or coder.learn(run, Task.of(postings)))
    if checks is None or not run.count(checks.labels):
        return None
    is_saved = json.loads(record["parameters"])["model"] is not None
    outdated = _count_outdated(chain, record["model_id"])
    sums = sum_postings(run, postings, chain["likely_codes"], checks)
    return work_out(
        run, postings.columns, postings.codes, postings.reviews.targeted, sums, checks, is_saved, outdated / n_imputed
    )


def note_changes(run: Runner, record: Mapping[str, Any], previous: Previous, has_labels: bool) -> None:
    """Compare the run with the one before, and with what its model knows."""
    if record["n_verified"]:
        run.note(
            f"The vendor has since coded {counted(record['n_verified'], 'imputed posting')}. The imputation was "
            f"right for {record['n_verified_right'] / record['n_verified']:.1%} of them, "
            f"at a mean confidence of {record['verified_confidence']:.1%}."
        )
    if has_labels:
        note_unseen(run, record, "the postings coded")
    now, before = record["mean_confidence"], record["previous_confidence"]
    comparable = previous.record and previous.record["method"] == record["method"] and None not in (now, before)
    if comparable and before - now >= FALL_WORTH_TELLING:
        run.note(f"Mean confidence fell from {before:.1%} to {now:.1%}.")


def note_unseen(run: Runner, counts: Mapping[str, Any], whose_skills: str) -> None:
    if counts["n_unseen_groups"]:
        postings = counted(counts["n_in_unseen_groups"], "posting is", "postings are")
        run.note(f"{postings} in {counted(counts['n_unseen_groups'], 'group')} unseen in training.")
    if n_skills := counts["n_unseen_skills"]:
        run.note(f"{n_skills:,} of the skills of {whose_skills} {'is' if n_skills == 1 else 'are'} unseen in training.")
