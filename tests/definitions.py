"""The coders as plain definitions, and random inputs to hold the SQL equal to them."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pytest

ID, GROUP, CODE, SKILL = "general_id", "idesco_level_5", "cp2021_id_level_5", "escoskill_level_3"


@dataclass
class Posting:
    id: str
    group: str | None
    code: str | None
    sector: str | None
    skills: frozenset


def random_postings(seed, n=300, n_skills=30, longest=8, n_codes=4):
    """Few skills make ties; there are twins, empty and long sets, tiny pools and postings without a group."""
    rng = random.Random(seed)
    postings = []
    for number in rng.sample(range(10 * n), n):
        group = rng.choices(["g1", "g2", "g3", "one", "bare", None], [60, 15, 2, 3, 2, 8])[0]
        code = "c0" if group == "one" else f"c{int(rng.random() ** 2 * n_codes)}"
        size = rng.choices([0, rng.randint(1, 3), rng.randint(1, longest), n_skills], [5, 40, 54, 1])[0]
        skills = frozenset(f"s{s}" for s in rng.sample(range(n_skills), size))
        if postings and rng.random() < 0.15:
            skills = rng.choice(postings).skills
        labelled = group != "bare" and rng.random() < 0.7
        postings.append(
            Posting(str(number), group, code if labelled else None, rng.choice(["A", "B", "", None]), skills)
        )
    return postings


def tables(postings, seed=0):
    rng = random.Random(seed)
    rows = [{ID: p.id, GROUP: p.group or "Unclassifiable", CODE: p.code or "", "idsector": p.sector} for p in postings]
    skills = [{ID: p.id, SKILL: skill} for p in postings for skill in sorted(p.skills)]
    rng.shuffle(rows)
    rng.shuffle(skills)
    return pa.Table.from_pylist(rows), pa.Table.from_pylist(skills)


def answers(table):
    return {row[ID]: (row[CODE], row["confidence"], row["method"]) for row in table.to_pylist()}


def assert_same(found, expected, tolerance=1e-9):
    assert found.keys() == expected.keys()
    for key, (code, confidence, method) in expected.items():
        assert found[key] == (code, pytest.approx(confidence, abs=tolerance), method), key


def _stride(pool, cap):
    pool = sorted((p for p in pool if p.skills), key=lambda p: p.id)
    if cap is None or len(pool) <= cap:
        return pool
    return [pool[i * (len(pool) - 1) // max(cap - 1, 1)] for i in range(cap)]


def _vote(query, pool, k, boost):
    near = [
        (Fraction(len(query.skills & p.skills), len(query.skills | p.skills)), p)
        for p in pool
        if query.skills & p.skills
    ]
    weights = defaultdict(float)
    for similarity, p in sorted(near, key=lambda pair: (-pair[0], pair[1].id))[:k]:
        weights[p.code] += float(similarity) * (boost if (p.sector or "") == (query.sector or "") else 1)
    if not weights:
        return None
    winner = next(code for code in weights if weights[code] >= max(weights.values()) - 1e-9)
    return winner, weights[winner] / sum(weights.values())


def _fallback(counts):
    if not counts:
        return None, 0, "no_match"
    code = min(counts, key=lambda code: (-counts[code], code))
    return code, counts[code] / counts.total(), "single_candidate" if len(counts) == 1 else "frequency"


def plain_knn(postings, k=7, sector_boost=5, max_train=None, rescue_no_match=False, rescue_k=10, rescue_max_train=None):
    labelled, result = [p for p in postings if p.code], {}
    for query in (p for p in postings if not p.code):
        group = [p for p in labelled if query.group and p.group == query.group]
        answer = _fallback(Counter(p.code for p in group))
        if answer[2] == "frequency" and (vote := _vote(query, _stride(group, max_train), k, sector_boost)):
            answer = (*vote, "knn")
        rescues = answer[2] == "no_match" and rescue_no_match
        if rescues and (vote := _vote(query, _stride(labelled, rescue_max_train), rescue_k, sector_boost)):
            answer = (*vote, "knn_global")
        result[query.id] = answer
    return result


def _cosine(a, b):
    norm = np.linalg.norm(a) * np.linalg.norm(b)
    return a @ b / norm if norm else 0


def _entropy(p):
    return -np.sum(p[p > 0] * np.log(p[p > 0]))


def dense_scores(postings, query, distance, alpha, beta, prior_weight=1.0, sector=False, min_support=1):
    """Each candidate's score, with vectors over the whole vocabulary."""
    vocabulary = sorted({skill for p in postings for skill in p.skills})
    support = Counter((p.group, p.code) for p in postings if p.group and p.code)
    kept = [p for p in postings if p.group and p.code and support[p.group, p.code] >= min_support]

    def count(some):
        return np.array([sum(skill in p.skills for p in some) for skill in vocabulary], float)

    group = [p for p in kept if p.group == query.group]
    codes = sorted({p.code for p in group})
    q, df, m_group = count([query]), count(kept), count(group)
    p_query, shared = q / max(q.sum(), 1), (m_group + alpha) / (m_group + alpha).sum()
    idf, balassa = np.log((1 + len(kept)) / (1 + df)), np.where(df > 0, df.sum() / np.maximum(df, 1), 0)
    sectors, scores = {p.sector or "" for p in kept}, {}
    for code in codes:
        own = [p for p in group if p.code == code]
        n, m, n_rest = len(own), count(own), len(group) - len(own)
        t = (n * (m + alpha) / (m + alpha).sum() + beta * shared) / (n + beta)
        rest = m_group - m + len(codes) * alpha
        u = (n_rest * rest / rest.sum() + beta * shared) / (n_rest + beta) if n_rest else shared
        similarity = {
            "multinomial_nb": q @ np.log(t),
            "complement_nb": -q @ np.log(u),
            "bernoulli_nb": q @ np.log(t) + (1 - q) @ np.log(1 - t),
            "hellinger": np.sqrt(p_query * t).sum(),
            "cosine": _cosine(q, t),
            "dice": 2 * q @ t / (q.sum() + t.sum()),
            "l2": -np.linalg.norm(p_query - t),
            "l1": -np.abs(p_query - t).sum(),
            "chisq": -((p_query - t) ** 2 / (p_query + t)).sum(),
            "jsd": (_entropy(p_query) + _entropy(t)) / 2 - _entropy((p_query + t) / 2),
            "tfidf_cosine": _cosine(q * idf, t * idf),
            "balassa_cosine": _cosine(q * balassa, t * balassa),
        }[distance]
        if sector and (query.sector or "") in sectors:
            in_sector = sum((p.sector or "") == (query.sector or "") for p in own)
            similarity += np.log((in_sector + alpha) / (n + alpha * len(sectors)))
        scores[code] = prior_weight * np.log(n) + (similarity if q.any() else 0)
    return scores
