"""The commands and their flags."""

from .centroid import DISTANCES
from .flags import ENCODING, OUT, OVERWRITE, REPORT, RESOURCES, WAREHOUSE, Command, Flag

SOURCES = (
    WAREHOUSE,
    Flag("--postings", "SOURCE", "a table, file, folder or glob (default: the table postings, or the itaposts schema)"),
    Flag("--skills", "SOURCE", "the same, or none (default: the postings' own column, or the table skills)"),
    Flag("--id", "COLUMN", "the posting's id, in both sources (default: general_id)"),
    Flag("--restrictor", "COLUMN", "the group that narrows the codes, or none (default: idesco_level_5)"),
    Flag("--target", "COLUMN", "the code to fill in (default: cp2021_id_level_5)"),
    Flag("--skill", "COLUMN", "or a field of one, as in skills.label (default: escoskill_level_3, or its id)"),
    Flag("--skill-separator", "TEXT", "what parts several skills in a cell, or none (default: a list, ; or |)"),
    Flag("--missing", "VALUE", 'a further way of writing "no code"; repeatable', many=True),
    Flag("--parent", "COLUMN", "the group's parent, or none (default: idesco_level_4, if present)"),
    Flag("--sector", "COLUMN", "or none (default: idsector, if present)"),
    Flag("--date", "COLUMN", "or none (default: grab_date, if present)"),
    Flag("--source", "COLUMN", "the site that a posting came from, or none (default: source, if present)"),
    Flag("--covariate", "COLUMN", "further evidence for blend; repeatable", many=True),
    Flag("--text", "COLUMN", "a text for blend to read; repeatable", many=True),
    Flag("--reviewed", "SOURCE", "ids with codes that people have checked; they win over all others"),
    Flag("--classification", "SOURCE", "the valid codes and their levels; a posting with any other is filled in"),
    ENCODING,
    *RESOURCES,
    Flag("--keep-steps", "FILE", "save the steps' tables in a DuckDB file, to audit them"),
)
METHOD = Flag("--method", "NAME", "blend (default), knn, centroid or modal")
MODEL = Flag("--model", "FILE", "a saved model to use; it needs no labelled posting")
KNN = (
    Flag("--k", "N", "knn: neighbours (default: 7)", int),
    Flag("--sector-boost", "X", "knn: the weight of a neighbour in the same sector (default: 5)", float),
    Flag("--max-train", "N", "knn: cap each pool (default: no cap)", int),
    Flag("--rescue", None, "knn: code postings without a group from all labelled postings"),
    Flag("--rescue-k", "N", "knn: neighbours in the rescue pass (default: 10)", int),
    Flag("--rescue-max-train", "N", "knn: the rescue pass's pool (default: 200000)", int),
)
COUNTS_ONLY = Flag("--counts-only", None, "blend: use no neighbours, so that a model holds no row of your data")
LEARNED = (
    Flag("--distance", "NAME", f"centroid: {', '.join(DISTANCES)} (default: bernoulli_nb)"),
    Flag("--prior-weight", "X", "centroid (default: 1)", float),
    Flag("--smooth-alpha", "X", "centroid (default: 0.1)", float),
    Flag("--shrink-beta", "X", "centroid (default: 0)", float),
    COUNTS_ONLY,
)
CODED = Flag("--coded", "TABLE", "the result (default: coded_postings)")
LEVEL = Flag("--level", "N", "cut codes to this level", int)


def _only(flags: tuple[Flag, ...], keywords: str) -> list[Flag]:
    return [flag for flag in flags if flag.keyword in keywords.split()]


COMMANDS = [
    Command("demo", "make a synthetic warehouse, code it, and show the result", (
        Flag("warehouse", "WAREHOUSE", "the file to make (default: demo.duckdb)"),
        Flag("--scale", "S", "1 is 50,000 postings", float),
        OVERWRITE,
    )),
    Command("code", "fill in the missing codes", (
        METHOD,
        MODEL,
        Flag("--into", "TABLE", "write the result to this table (default: coded_postings)"),
        OUT,
        Flag("--probabilities", "FILE", "blend: write each posting's likely codes to a file"),
        Flag("--min-confidence", "P", "mark rows under this confidence for review", float),
        Flag("--target-accuracy", "P", "blend: mark rows for review until the rest are this accurate", float),
        Flag("--incremental", None, "code only the postings that are new or changed"),
        Flag("--dry-run", None, "do the work and show the summary, but write nothing"),
        OVERWRITE, *SOURCES, *KNN, *LEARNED,
    )),
    Command("train", "learn a model and save it", (
        Flag("--model", "FILE", "where to save it", required=True),
        Flag("--method", "NAME", "blend (default) or centroid"),
        OVERWRITE, *SOURCES, *LEARNED,
    )),
    Command("evaluate", "measure methods on labelled postings that they have not seen", (
        Flag("--method", "NAME", "repeatable; may be as in knn:k=5:restrictor=COLUMN (default: all four)", many=True),
        Flag("--split", "KIND", "walk-forward (default if there are dates) or holdout"),
        Flag("--months", "N", "walk-forward: how many months to test (default: 6)", int),
        Flag("--repeats", "N", "holdout: how many splits (default: 3)", int),
        Flag("--test-share", "P", "holdout: the share tested (default: 0.2)", float),
        Flag("--seed", "N", "holdout (default: 1)", int),
        Flag("--fold", "COLUMN", "test each value of this column in turn instead"),
        Flag("--sweep-k", "LIST", "knn with each k, such as 5,7,10, from one search", many=True),
        Flag("--sweep-boost", "LIST", "knn with each boost, such as 1,3,5", many=True),
        Flag("--target-accuracy", "P", "find the confidence that reaches it (default: 0.9)", float),
        REPORT, OUT, OVERWRITE, *SOURCES, *KNN, *LEARNED,
    )),
    Command("explain", "show why blend gives one posting its code", (
        Flag("--posting", "ID", "the posting", required=True), MODEL, *SOURCES, COUNTS_ONLY,
    )),
    Command("totals", "postings by code, summed from probabilities, with intervals", (
        Flag("--coded", "SOURCE", "a result, or a frozen run's name (default: coded_postings)"),
        Flag("--probabilities", "SOURCE", "its probabilities, if it is a file"),
        LEVEL,
        Flag("--by", "COLUMN", "a column of the postings, month or year; repeatable", many=True),
        OUT, OVERWRITE, *_only(SOURCES, "warehouse postings id target date classification encoding"), *RESOURCES,
    )),
    Command("compare", "which codes and totals changed between two runs", (
        Flag("--before", "SOURCE", "a frozen run's name, or a result", required=True),
        Flag("--after", "SOURCE", "(default: coded_postings)"),
        LEVEL, OUT, OVERWRITE, *_only(SOURCES, "warehouse id target classification encoding memory_limit threads"),
    )),
    Command("crosswalk", "each group's codes; with --unmapped, naive Bayes for those without", (
        Flag("--groups", None, "one row for each group, not for each (group, code)"),
        Flag("--universe", "SOURCE", "all the restrictor's codes, to list those that are absent"),
        Flag("--strata", "COLUMN", "check the modal code against the unlabelled postings' mix of this column"),
        Flag("--min-n", "N", "drop pairs with fewer postings", int),
        Flag("--unmapped", None, "classify idesco_level_4 codes that have no cp2021_id_level_3"),
        Flag("--official", "SOURCE", "--unmapped: the official crosswalk, whose groups count as mapped"),
        Flag("--label", "COLUMN", "--unmapped: the class's name (default: cp2021_level_3)"),
        Flag("--top-k", "N", "--unmapped: classes for each group (default: 3)", int),
        Flag("--alpha", "X", "--unmapped: smoothing (default: 1)", float),
        OUT, OVERWRITE,
        *_only(SOURCES, "warehouse postings skills id restrictor target skill skill_separator missing date"),
        *_only(SOURCES, "reviewed classification encoding memory_limit threads"),
    )),
    Command("freeze", "keep a copy of a result under a name", (
        WAREHOUSE, Flag("--name", "NAME", "the copy is the table frozen_NAME", required=True), CODED,
    )),
    Command("install", "put the SQL macros into a warehouse", (WAREHOUSE,)),
    Command("uninstall", "take the SQL macros out again", (WAREHOUSE,)),
    Command("sql", "print the SQL that `code` would run", (
        METHOD, Flag("--macros", None, "print what `install` would run instead"), *SOURCES, *KNN, *LEARNED,
    )),
]  # fmt: skip
