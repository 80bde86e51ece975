"""From texts to terms, and from a split of the labelled adverts to its TF-IDF matrix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..arguments import as_list
from ..errors import InputError
from ..runner import Runner

if TYPE_CHECKING:
    import numpy as np

MAX_TERMS = 24_000
TITLE_WORDS = 20  # a column with no more words than this on average is a title, and keeps all its terms


@dataclass(frozen=True)
class Split:
    """`matrix` and `labels` have a row for every example. `learning` and `held_out` are row numbers."""

    matrix: Any
    labels: np.ndarray
    learning: np.ndarray
    held_out: np.ndarray


def find_terms(run: Runner, source: str, n_fields: int) -> None:
    """Make `text_mentions` for the adverts of `source`. The dictionary is the model's, if there is one."""
    run.make("text_pieces", source=run.ref(source), n_fields=n_fields)
    run.make("text_piece_words")
    if not run.has("text_dictionary"):
        run.make("text_dictionary", source=run.ref("text_piece_words"))
    run.make("text_sequence")
    run.drop("text_pieces", "text_piece_words")
    run.pipe("text_mentions")


def parse_caps(max_terms: Any, columns: Sequence[str]) -> dict[str, int | None]:
    """The caps that the user set, each as N or all, for every column or as COLUMN=N."""
    entries = [f"{name}={cap}" for name, cap in max_terms.items()] if isinstance(max_terms, dict) else max_terms
    caps: dict[str, int | None] = {}
    given: dict[str, str] = {}
    for entry in sorted(map(str, as_list(entries)), key=lambda entry: "=" in entry):
        column, _, cap = entry.rpartition("=")
        if (column and column not in columns) or not (cap == "all" or (cap.isdecimal() and 0 < int(cap) < 2**31)):
            raise InputError(f'max_terms must be N, all, or COLUMN=N for one of the text columns, not "{entry}".')
        if given.setdefault(column, cap) != cap:
            raise InputError(f"max_terms has two values for {column or 'all columns'}: {given[column]} and {cap}.")
        caps |= dict.fromkeys([column] if column else columns, None if cap == "all" else int(cap))
    return caps


def count_terms(run: Runner, columns: Sequence[str], caps: dict[str, int | None]) -> list[int | None]:
    """Make `text_examples` and their term counts. Return how many terms each column may keep."""
    find_terms(run, "text_labelled", len(columns))
    sizes = {row["field"]: row["mean_words"] for row in run.rows("text_field_sizes")}
    for place, column in enumerate(columns):
        if place not in sizes:
            raise InputError(f'the text column "{column}" has no word in any labelled advert, stop words aside.')
    run.make("text_all_terms", "text_term_counts")
    run.drop("text_sequence")
    run.make("text_examples", main_field=max(sizes, key=sizes.__getitem__))
    run.make("text_copies")
    return [caps.get(name, MAX_TERMS if sizes[place] > TITLE_WORDS else None) for place, name in enumerate(columns)]


def make_split(run: Runner, round: int, fold: int, caps: Sequence[int | None]) -> Split:
    """The features of one fit, with vocabulary, selection and IDF learned without its held-out fold."""
    import numpy as np
    from scipy.sparse import csr_matrix

    run.make("text_split", round=round, fold=fold)
    run.make("text_vocabulary", caps=caps)
    cells, rows = run.arrow("text_tfidf"), run.read("text_split")
    shape = run.count("text_examples"), max(1, run.count("text_vocabulary"))
    matrix = csr_matrix((cells["tfidf"].to_numpy(), (cells["example"].to_numpy(), cells["feature"].to_numpy())), shape)
    matrix.sort_indices()
    examples, held_out = rows["example"].to_numpy(), rows["held_out"].to_numpy()
    labels = np.zeros(shape[0], bool)
    labels[examples] = rows["label"].to_numpy()
    return Split(matrix, labels, np.sort(examples[~held_out]), np.sort(examples[held_out]))
