"""The commands under `sqlcoder text`."""

from .flags import ENCODING, OUT, OVERWRITE, REPORT, RESOURCES, WAREHOUSE, Command, Flag

ADS = Flag("--ads", "SOURCE", "a table, file or glob of adverts (default: the table adverts)")
ID = Flag("--id", "COLUMN", "the advert's id (default: id)")
RATINGS = (
    WAREHOUSE,
    Flag("--ratings", "SOURCE", "one row for each rating (default: the table ratings)"),
    Flag("--unit", "COLUMN", "the advert that was rated (default: unit)"),
    Flag("--rater", "COLUMN", "(default: rater)"),
    Flag("--value", "COLUMN", "the rating (default: value)"),
    Flag("--order", "COLUMN", "a number or date that tells who rated first (default: the raters' names)"),
    Flag("--level", "NAME", "for alpha: nominal, ordinal (default), interval or ratio"),
)
SCORING = (
    WAREHOUSE,
    ADS,
    Flag("--model", "FILE", "made by `sqlcoder text train`", required=True),
    Flag("--id", "COLUMN", "(default: as in training)"),
    Flag("--text", "COLUMN", "repeatable, in the order of training (default: as in training)", many=True),
    Flag("--threshold", "P", "say yes from this probability (default: the model's)", float),
)

COMMANDS = [
    Command("eligible", "filter adverts, and count what each filter drops", (
        WAREHOUSE, ADS, ID,
        Flag("--require", "COLUMN", "drop adverts in which this is empty; repeatable", many=True),
        Flag("--date", "COLUMN", "drop adverts without a date"),
        Flag("--salary", "COLUMN", "drop adverts without an amount or range; repeat for its two ends", many=True),
        Flag("--employer", "COLUMN", "the column that --employers filters"),
        Flag("--employers", "SOURCE", "the employers to keep, in a column of that name, employer or name"),
        Flag("--role", "COLUMN", "the column that --exclude-role filters"),
        Flag("--exclude-role", "NAME", "a role type to drop, such as PhD; repeatable", many=True),
        OUT, OVERWRITE, ENCODING, *RESOURCES,
    )),
    Command("labels", "turn ratings into labels, and list the adverts that need a rater", (
        *RATINGS, OUT,
        Flag("--pending", "FILE", "write the adverts that need another rater to a file"),
        OVERWRITE, ENCODING, *RESOURCES,
    )),
    Command("agreement", "Krippendorff's alpha of ratings on any scale", (*RATINGS, ENCODING, *RESOURCES)),
    Command("train", "choose a classifier by nested cross-validation, and save an ensemble of it", (
        WAREHOUSE, ADS, ID,
        Flag("--text", "COLUMN", "a text to read; repeatable", many=True, required=True),
        Flag("--label", "COLUMN", "yes or no, in the adverts or in --labels (default: label)"),
        Flag("--labels", "SOURCE", "ids and labels, if they are not in the adverts"),
        Flag("--ratings", "SOURCE", "ratings to make the labels from, with the columns unit, rater and value"),
        Flag("--model", "FILE", "where to save it", required=True),
        Flag("--classifier", "NAME", "logistic and svm (default), forest, tree, boosting, all; repeatable", many=True),
        Flag("--min-precision", "P", "the floor that precision must exceed (default: 0.9)", float),
        Flag("--threshold", "P", "fix the threshold, such as 0.5 (default: the best that meets the floor)", float),
        Flag("--models", "N", "the size of the ensemble (default: 100)", int),
        Flag("--max-terms", "N", "N, all or COLUMN=N; repeatable (default: 24000, and all for titles)", many=True),
        Flag("--stop-words", "LIST", "english and italian (default), none, or a file; repeatable", many=True),
        Flag("--seed", "N", "for the folds and splits (default: 0)", int),
        REPORT, OVERWRITE, ENCODING, *RESOURCES,
    )),
    Command("predict", "give each advert a probability, an interval and a decision", (
        *SCORING, Flag("--out", "FILE", OUT.help, required=True), OVERWRITE, ENCODING, *RESOURCES,
    )),
    Command("totals", "count the positive adverts, with bounds and a correction for errors", (
        *SCORING,
        Flag("--predictions", "SOURCE", "what `predict` wrote with this model (default: score the adverts now)"),
        Flag("--date", "COLUMN", "also count by the year of this date"),
        Flag("--by", "COLUMN", "also count by this column; repeatable", many=True),
        Flag("--title-word", "WORD", "count the positive adverts whose title has all of these; repeatable", many=True),
        Flag("--title", "COLUMN", "(default: title)"),
        OUT, REPORT, OVERWRITE, ENCODING, *RESOURCES,
    )),
]  # fmt: skip
