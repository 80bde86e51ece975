from collections import Counter

import pyarrow as pa
import pytest
from definitions import CODE, ID

import sqlcoder


def test_a_level_is_the_code_cut_with_the_sum_of_its_probabilities(warehouse, query):
    sqlcoder.code(warehouse, level=[4, 1])
    sums = Counter()
    for id, code, probability in query(warehouse, "SELECT * EXCLUDE (correction) FROM coded_postings_probabilities"):
        sums.update({id: probability, (id, code[:1]): probability, (id, code[:7]): probability})
    columns = f"{ID}, {CODE}, cp2021_id_level_4, cp2021_id_level_1, confidence, confidence_level_4, confidence_level_1"
    rows = query(warehouse, f"SELECT {columns}, method FROM coded_postings")
    for id, code, fourth, first, *confidences, method in rows:
        assert (fourth, first) == (code[:7], code[:1])
        assert confidences == sorted(confidences)
        for cut, confidence in zip((fourth, first), confidences[1:], strict=True):
            kept, unplaced = (1, 0) if method == "given" else (sums[id, cut], 1 - sums[id])
            assert kept - 1e-9 <= confidence <= kept + unplaced + 1e-9
    judged = f"SELECT avg((left(code, 1) = cp2021_id_level_1)::INT), avg(confidence_level_1) FROM coded_postings JOIN truth USING ({ID})"
    [(accuracy, confidence)] = query(warehouse, judged)
    assert confidence == pytest.approx(accuracy, abs=0.03)
    assert any(row[6] > row[4] + 0.1 for row in rows)

    sqlcoder.code(warehouse, level=[1, 4], incremental=True)
    assert sorted(query(warehouse, f"SELECT {columns}, method FROM coded_postings")) == sorted(rows)
    query(warehouse, "ALTER TABLE coded_postings ADD COLUMN my_level_2 VARCHAR")
    with pytest.raises(sqlcoder.InputError, match="would be lost"):
        sqlcoder.code(warehouse, method="modal")


def test_levels_of_another_target_and_of_a_method_without_probabilities():
    postings = pa.table({"id": ["a", "b"], "kind": ["g", "g"], "isco": ["2512", None]})
    job = {"postings": postings, "id": "id", "restrictor": "kind", "target": "isco", "method": "modal"}
    coded = sqlcoder.code(**job, level=2).table
    assert coded.select(["isco_level_2", "confidence_level_2"]).to_pydict() == {
        "isco_level_2": ["25", "25"],
        "confidence_level_2": [1, None],
    }
    with pytest.raises(sqlcoder.InputError, match="level must be"):
        sqlcoder.code(**job, level=0)
    with pytest.raises(sqlcoder.InputError, match="cannot be told"):
        sqlcoder.code(**job | {"postings": postings.set_column(2, "isco", [["cook", None]])}, level=1)
