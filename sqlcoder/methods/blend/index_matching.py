"""An index as tables of words, and how likely a text makes each of its codes. It needs no label."""

from collections.abc import Callable, Mapping, Sequence

from ...engine.chain import Chain, Engine, Table, no_rows
from ...engine.templates import Sql, subquery

TABLES = (
    "index_runs", "index_words", "index_entries", "index_profiles", "index_noise", "index_official", "index_labels",
    "index_weights",
)  # fmt: skip
# `benchmarks/index.py --only weights` fits these on the public sets. sql/index/match_features.sql has their meanings.
MATCH_WEIGHTS = {
    "nearest": 1.5, "next_nearest": 2.5, "of_text": -2.5, "of_entry": 2.1, "of_both": 1.0, "of_text_in_code": 2.7,
    "profile": 3.7, "none_of_these": 4.9, "none_beside_nearest": 2.4,
}  # fmt: skip
BOUNDS = {"most_words": 300, "n_words": 8, "most_entries": 100, "n_entries": 25, "n_listed": 10}
NOISE_SAMPLE = 5_000  # distinct titles
WORD_BYTES, TEXT_BYTES = 80_000, 80_000  # working memory for each distinct word, and for each text
NO_NOISE = no_rows(word="VARCHAR", trust="DOUBLE")


def learn(engine: Engine, read: Chain, blend_codes: Sql, postings: Sql, titles: Sequence[int]) -> dict[str, Sql]:
    """The tables that matching reads, but for the weights. `read` is the chain of `Index.read`."""
    chain = engine.chain("index/model", blend_codes=blend_codes, **read.tables("entries", "official_codes"))
    chain.make("entry_words", "word_codes", "index_runs", "index_words", "index_entries", "index_profiles", **BOUNDS)
    chain.make("index_official")
    chain.drop("entry_words", "word_codes")
    tables = chain.tables("index_runs", "index_words", "index_entries", "index_profiles", "index_official")
    if not titles:
        return tables | {"index_noise": NO_NOISE}
    chain.pipe("index/titled", source=postings, titles=titles)
    sample = chain.make("sampled_titles", size=NOISE_SAMPLE)
    with engine.temporary():
        sampled = _match_words(engine, tables | {"index_noise": NO_NOISE}, sample)
        _find_entries(sampled)
        near = sampled.tables("asked_words", "word_matches", "weighted_words", "near_entries")
        return tables | {"index_noise": engine.keep(chain.query("index_noise", **near))}


def match(engine: Engine, tables: Mapping[str, Sql], asked: Sql) -> Chain:
    """A chain with `texts` and `text_odds`, for the titles and names of the step `asked`."""
    texts = subquery(f"SELECT unnest([title, name]) AS text FROM {asked}")
    return each_text(
        engine, tables, texts, lambda part: part.pipe("text_odds", match_names=list(MATCH_WEIGHTS), **BOUNDS)
    )


def each_text(engine: Engine, tables: Mapping[str, Sql], texts: Sql, use: Callable[[Chain], Table]) -> Chain:
    """A chain with `texts`, and with what `use` makes of their `match_features`."""

    def match_part(part: Chain) -> Table:
        _find_entries(part)
        part.pipe("match_features")
        return use(part)

    chain = _match_words(engine, tables, texts)
    chain.each_part(engine.count(chain["texts"]) * TEXT_BYTES, match_part)
    chain.drop("asked_words", "word_matches")
    return chain


def _match_words(engine: Engine, tables: Mapping[str, Sql], texts: Sql) -> Chain:
    chain = engine.chain("index", **tables)
    n_words = engine.count(chain.make("texts", "asked_words", source=texts))
    chain.each_part(n_words * WORD_BYTES, lambda part: part.pipe("word_matches", **BOUNDS))
    return chain


def _find_entries(chain: Chain) -> None:
    chain.make("weighted_words", "word_entries", "near_entries", **BOUNDS)
