"""The reports' words, from small tables: findings must agree with the figures, and stay true at the edges."""

import base64
import re
import zlib
from dataclasses import replace
from datetime import date
from html import unescape
from xml.etree import ElementTree

import pyarrow as pa
import pytest

from sqlcoder import InputError, Model
from sqlcoder.engine.connection import session
from sqlcoder.reports.evaluation import Evaluation
from sqlcoder.reports.evaluation_page import EvaluationPage
from sqlcoder.reports.origin import notes_section, source_name
from sqlcoder.reports.page import Page, page_destination
from sqlcoder.reports.sections import Section
from sqlcoder.reports.text_training import TrainingPage
from sqlcoder.reports.words import period
from sqlcoder.text.counting import Totals


def table(names, *rows):
    return pa.table({name: [row[place] for row in rows] for place, name in enumerate(names.split())})


def evaluation(accuracies, error=0.012, kept=(0.625, 0.75), interval=(0.05, 0.15), n=1000):
    """The last method has the `kept` threshold and share, and the others miss the target."""
    first, *others = names = list(accuracies)
    paired = [(name, first, accuracies[name] - accuracies[first], *interval) for name in others]
    bands = [("method", "no_match"), ("method", "blend_parent"), ("n_skills", "0"), ("n_skills", "20+")]
    return Evaluation(
        "",
        0.9,
        [],
        summary=table(
            "variant n accuracy top3_accuracy coverage calibration_error",
            *[(name, n, accuracy, 0.95, 1.0, error) for name, accuracy in accuracies.items()],
        ),
        breakdown=table("dimension band variant n accuracy", *[(*each, names[-1], 500, 0.5) for each in bands]),
        levels=table("level variant accuracy"),
        confusions=table("variant truth predicted n share_of_errors", (names[-1], "1.1", "1.2", 5, 0.1)),
        reliability=table("variant confidence accuracy"),
        risk_coverage=table("variant share_coded accuracy"),
        thresholds=table(
            "variant threshold share_coded accuracy",
            *[(name, None, 0.0, None) for name in names[:-1]],
            (names[-1], *kept, 0.901),
        ),
        paired=table("variant against difference lower upper", *paired),
        estimate=table(
            "variant n_unlabelled reweighted matched with_copy",
            *[(name, 12_345, accuracy - 0.03, 0.9, 0.1) for name, accuracy in accuracies.items()],
        ),
    )


def totals(corrected=(300, 250, 360)):
    names = "breakdown value adverts positive lower upper share share_lower share_upper share_of_positives"
    names += " corrected corrected_lower corrected_upper corrected_share corrected_share_lower corrected_share_upper"
    figures = (1000, 200, 180, 230, 0.2, 0.18, 0.23, 1.0, *corrected, *(each and each / 1000 for each in corrected))
    rows = [("all", "all", *figures), ("contract_type", None, *figures)]
    return Totals(table(names, *rows), 0.5, 0.6, 0.02, "", False, [])


def training(found=8, wrong=2, beats_chance=True):
    """Of 10 positive adverts and 30 others."""
    tested = [(True, place < found) for place in range(10)] + [(False, place < wrong) for place in range(30)]
    about = {"min_precision": 0.75, "reaches_floor": True, "classifier": "svm", "intercepts": [0], "threshold": 0.5}
    terms = table("column term weight", ("job_title", "python", 1.0))
    tables = {"text_held_out": table("label predicted", *tested), "text_terms": terms}
    figures = [(name, found / max(found + wrong, 1), found / 10, 0.5, 0.9) for name in ("svm", "ensemble")]
    metrics = table("classifier precision recall f1 roc_auc", *figures)
    return TrainingPage(Model("text", about | {"text": ["job_title"]}, tables), metrics, terms, beats_chance)


def shown(tmp_path, sections):
    """The page's headings and cells. Charts are left out, as they are slow to draw."""
    Page(tmp_path / "r.html", "Title").write([], {}, [replace(each, chart=None) for each in sections])
    page = (tmp_path / "r.html").read_text("utf-8")
    return [unescape(text) for text in re.findall(r"<(?:h2|th|td)\b[^>]*>([^<]*)", page)]


def figures_in(sentences):
    return re.findall(r"\d[\d,]*(?:\.\d%?)?", " ".join(sentences))


def test_an_evaluation_opens_with_the_figures_of_its_best_method(tmp_path):
    found = evaluation({"modal": 0.6, "knn:sector_boost=2": 0.7})
    assert found.findings()[0].startswith("Of 2 methods tested, “Similar postings (weight of the same sector: 2)” did")
    assert figures_in(found.findings())[2:] == ["70.0%", "67.0%", "12,345", "1.2", "62.5%", "75.0%", "90"]
    cells = shown(tmp_path, EvaluationPage(found, {"1.1": "Cooks"}).sections())
    assert {"70.0%", "67.0%", "1.2 percentage points", "62.5%", "75.0%", "Cooks (1.1)", "1.2"} <= set(cells)
    assert not [cell for cell in cells if "_" in cell]


@pytest.mark.parametrize(
    ("accuracies", "changes", "words"),
    [
        ({"knn": 0.7}, {}, "One method was tested, knn: it gave"),
        ({"knn": 0.7, "blend": 0.7}, {}, "knn and blend tied for first place: knn gave"),
        ({"knn": 0.6, "modal": 0.7}, {}, "none beat the baseline"),
        ({"knn": 0.69, "blend": 0.7}, {"interval": (-0.01, 0.03)}, "its lead over knn may be chance"),
        ({"knn": 0.7, "blend": 0.69}, {"interval": (-0.03, 0.01)}, "its lead over blend may be chance"),
        ({"knn": 0.7, "blend": 0.6}, {}, "target of 90% right; blend could code 75.0%"),
        ({"knn": 0.7}, {"kept": (None, 0.0)}, "Not even its most confident codes"),
        ({"knn": 0.95}, {"kept": (0.1, 1.0)}, "without setting any code aside"),
        ({"knn": 0.7}, {"kept": (0.9997, 0.02)}, "99.97% or more, it coded 2.0% .* only 20 postings"),
        ({"knn": 0.7}, {"n": 40}, "of only 40 test postings.* Too few postings"),
        ({"knn": 0.7}, {"error": 0.05}, "only a rough guide"),
        ({"knn": 0.7}, {"error": 0.2}, "not reliable"),
        ({"knn": 0.0}, {"error": None, "kept": (None, 0.0)}, "gave no posting a code"),
    ],
)
def test_an_evaluations_findings_at_the_edges(accuracies, changes, words):
    found = evaluation(accuracies, **changes)
    assert re.search(words, " ".join(found.findings(name=str)))
    assert EvaluationPage(found, {}).sections()


def test_nothing_is_expected_of_postings_to_code_if_there_are_none():
    found = replace(evaluation({"knn": 0.7}), estimate=table("variant"))
    assert "expected" not in f"{found.findings()} {EvaluationPage(found, {}).sections()}".lower()


def test_totals_open_with_the_estimate_or_say_why_there_is_none(tmp_path):
    assert figures_in(totals().findings()) == ["300", "1,000", "30.0%", "95", "250", "360", "200", "20.0%"]
    cells = shown(tmp_path, totals().page_sections())
    assert {"Contract type", "Not given", "300 (250\N{NBSP}to\N{NBSP}360)", "200", "20.0%"} <= set(cells)
    assert not [cell for cell in cells if "_" in cell]
    for corrected, why in ((None, "not clearly better than chance"), (0, "no true number fits")):
        without = totals((corrected, None, None))
        assert why in without.findings()[1] and figures_in(without.findings()) == ["200", "1,000", "20.0%"]
        assert not [cell for cell in shown(tmp_path, without.page_sections()) if "Estimated" in cell]


def test_training_opens_with_what_the_model_found(tmp_path):
    report = training(found=6, wrong=1)
    assert figures_in(report.findings()) == ["40", "60.0%", "85.7%", "75", "7", "10"]
    cells = shown(tmp_path, report.sections([]))
    assert {"60.0%", "85.7%", "Support vector machine"} <= set(cells) and not [cell for cell in cells if "_" in cell]
    assert "meets the aim" in report.findings()[1] and "just short" in training(found=6, wrong=2).findings()[1]
    assert "cancel out" in training().findings()[2]
    _, marked, verdict = training(found=0, wrong=0, beats_chance=False).findings()
    assert "marked no advert" in marked and "not clearly better than chance" in verdict


def test_users_text_stays_text_everywhere_on_a_page(tmp_path):
    text = '<b>"$x^$ 職\x01'

    def draw(panels):
        panels[1].set_title(text)

    section = Section(text, text, [{"a": text}], chart=draw, headings={"a": text}, panels=2, alt=text, footnote=text)
    Page(tmp_path / "r.html", "Title").write([text], {text: text}, [section])
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<b>" not in page and page.count("&lt;b&gt;&#34;") == 9
    chart = ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]+)', page)[1]))
    assert text[:-1] in "".join(chart.itertext())


def test_a_page_of_an_earlier_release_is_replaced_unless_it_was_edited(tmp_path):
    path, page = tmp_path / "r.html", b'<meta name="generator" content="sqlcoder">\n<title>Title</title>'
    path.write_bytes(page + b"\n<!-- checksum %08x -->\n" % zlib.crc32(page))

    def write():
        with session(threads=1) as run:
            page_destination(run, path, "Title", False, "A heading").write([], {}, [])

    write()
    write()
    path.write_bytes(path.read_bytes().replace(b"A heading", b"Mine"))
    with pytest.raises(InputError, match="--overwrite"):
        write()


def test_data_is_named_without_its_folder(tmp_path):
    files = [tmp_path / f"{name}.csv" for name in "abcd"]
    files[0].touch()
    assert source_name(files[:2]) == "a.csv and b.csv" and source_name(files) == "a.csv and 3 other files"
    assert source_name("ads", tmp_path / "w.duckdb") == 'table "ads" of w.duckdb'
    notes = [f'"{files[0]}" holds "n/a".', "--seed has no effect."]
    assert notes_section(notes).text == '"a.csv" holds "n/a".'
    assert (period(None, None), period(date(2026, 3, 1), date(2026, 3, 1))) == ("", "1 March 2026")
