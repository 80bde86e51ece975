"""From texts to terms, and from a split of the labelled adverts to its TF-IDF matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

lazy import numpy as np
lazy from scipy.sparse import csr_matrix

from ..arrays import Array
from ..engine.chain import Chain, Engine, Table
from ..engine.runner import LiveChain, Runner
from ..engine.templates import Sql
from ..errors import InputError
from ..options.limits import as_list
from ..options.text import MAX_TERMS

TITLE_WORDS = 20  # a column with no more words than this on average is a title, and keeps all its terms


@dataclass(frozen=True)
class Split:
    """`matrix` and `labels` have a row for every example. `learning` and `held_out` are row numbers."""

    matrix: Any
    labels: Array
    learning: Array
    held_out: Array


@dataclass(frozen=True)
class Terms:
    """The labelled adverts' terms, and how many each text column may keep."""

    all: Table
    counts: Table
    caps: list[int | None]
    main_field: int  # the column with the longest texts


def find_terms(engine: Engine, source: Sql, n_fields: int, stop_words: Sql, dictionary: Table | None = None) -> Chain:
    """A chain that has the `mentions` of the source's adverts. Without a model's dictionary, it makes its own."""
    chain = engine.chain("text/features", stop_words=stop_words, **({"dictionary": dictionary} if dictionary else {}))
    chain.make("pieces", source=source, n_fields=n_fields)
    words = chain.make("piece_words")
    if dictionary is None:
        chain.make("dictionary", source=words)
    chain.make("word_sequence")
    chain.drop("pieces", "piece_words")
    chain.pipe("mentions")
    return chain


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


def count_terms(
    run: Runner, labelled: Sql, stop_words: Sql, columns: Sequence[str], caps: dict[str, int | None]
) -> Terms:
    chain = find_terms(run, labelled, len(columns), stop_words)
    sizes = {row["field"]: row["mean_words"] for row in run.rows_of(chain.query("field_sizes"))}
    for place, column in enumerate(columns):
        if place not in sizes:
            raise InputError(f'the text column "{column}" has no word in any labelled advert, stop words aside.')
    all_terms, counts = chain.make("all_terms"), chain.make("term_counts")
    chain.drop("word_sequence")
    kept = [caps.get(name, MAX_TERMS if sizes[place] > TITLE_WORDS else None) for place, name in enumerate(columns)]
    return Terms(all_terms, counts, kept, max(sizes, key=sizes.__getitem__))


def make_split(chain: LiveChain, round: int, fold: int, caps: Sequence[int | None]) -> Split:
    """The features of one fit, with vocabulary, selection and IDF learned without its held-out fold."""
    run, split = chain.engine, chain.make("split", round=round, fold=fold)
    vocabulary = chain.make("vocabulary", caps=caps)
    cells, rows = chain.arrow("tfidf"), run.read(split)
    shape = run.count(chain["examples"]), max(1, run.count(vocabulary))
    matrix = csr_matrix((cells["tfidf"].to_numpy(), (cells["example"].to_numpy(), cells["feature"].to_numpy())), shape)
    matrix.sort_indices()
    examples, held_out = rows["example"].to_numpy(), rows["held_out"].to_numpy()
    labels = np.zeros(shape[0], bool)
    labels[examples] = rows["label"].to_numpy()
    return Split(matrix, labels, np.sort(examples[~held_out]), np.sort(examples[held_out]))
