"""The k-NN coder of docs/methods.md in NumPy and SciPy: the speed baseline and a reference.

    python baseline_knn.py WAREHOUSE.duckdb OUT.parquet [--restrictor COLUMN] [--k 7] [--boost 5]

Per group it multiplies sparse queries by the dense pool in cache-sized blocks, one group a core.
It expects the clean tables of make_window.py, uses whole pools and has no rescue pass.
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

BLOCK = 200_000  # similarities held at once by one core
METHODS = np.array(["no_match", "single_candidate", "frequency", "knn"])


def nearest(queries: sparse.csr_array, pool: sparse.csr_array, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k most similar pool rows of each query, the earlier row first among equals."""
    shared = np.intersect1d(queries.indices, pool.indices)
    a, b = np.diff(queries.indptr), np.diff(pool.indptr)
    dense_pool, queries = pool[:, shared].toarray().T.copy(), queries[:, shared]
    a32, b32 = a.astype(np.float32), b.astype(np.float32)
    k = min(k, b.size)
    index, similarity = np.empty((a.size, k), np.int64), np.empty((a.size, k))
    step = max(8, BLOCK // b.size)
    for start in range(0, a.size, step):
        rows = slice(start, start + step)
        common = queries[rows] @ dense_pool
        rank = common / (a32[rows, None] + b32)  # orders as Jaccard does
        line = np.arange(rank.shape[0])
        for j in range(k):
            best = index[rows, j] = rank.argmax(axis=1)
            rank[line, best] = -1
            i = common[line, best].astype(np.float64)
            similarity[rows, j] = i / (a[rows] + b[best] - i)
    return index, similarity


def code_postings(path: str, restrictor: str, k: int, boost: float) -> pa.Table:
    con = duckdb.connect(path, read_only=True)
    con.execute(f"""
        SET enable_progress_bar = false;
        CREATE TEMP TABLE p AS
        SELECT general_id, cp2021_id_level_5 AS label, row_number() OVER (ORDER BY general_id) - 1 AS id,
               if(coalesce({restrictor}::VARCHAR, '') IN ('', 'Unclassifiable'), 0,
                  dense_rank() OVER (ORDER BY {restrictor})) AS grp,
               if(coalesce(label, '') = '', 0, dense_rank() OVER (ORDER BY label)) AS code,
               dense_rank() OVER (ORDER BY coalesce(idsector, '')) AS sector
        FROM postings""")
    p = con.sql("SELECT id, grp, code, sector FROM p ORDER BY id").fetchnumpy()
    s = con.sql("""
        SELECT id::INTEGER AS id, sid::INTEGER AS sid FROM skills JOIN p USING (general_id)
        JOIN (SELECT *, row_number() OVER () AS sid FROM (SELECT DISTINCT escoskill_level_3 FROM skills))
        USING (escoskill_level_3)""").fetchnumpy()
    n, code, sector = p["id"].size, p["code"], p["sector"]
    matrix = sparse.csr_array((np.ones(s["id"].size, np.float32), (s["id"], s["sid"])), (n, s["sid"].max() + 1))
    matrix.data[:] = 1
    has_skills = np.diff(matrix.indptr) > 0
    winner, confidence, method = np.zeros(n, np.int64), np.zeros(n), np.zeros(n, np.int8)

    def code_group(members: np.ndarray) -> None:
        labelled, todo = members[code[members] > 0], members[code[members] == 0]
        if p["grp"][members[0]] == 0 or not labelled.size or not todo.size:
            return
        counts = np.bincount(code[labelled])
        winner[todo], confidence[todo] = counts.argmax(), counts.max() / labelled.size
        method[todo] = 1 if counts.max() == labelled.size else 2
        pool, todo = labelled[has_skills[labelled]], todo[has_skills[todo]]
        if counts.max() == labelled.size or not pool.size or not todo.size:
            return
        index, similarity = nearest(matrix[todo], matrix[pool], k)
        found = similarity[:, 0] > 0
        todo, near, similarity = todo[found], pool[index[found]], similarity[found]
        weight = similarity * np.where(sector[near] == sector[todo, None], boost, 1)
        votes = ((code[near][:, :, None] == code[near][:, None, :]) * weight[:, None, :]).sum(axis=2)
        best, line = votes.round(9).argmax(axis=1), np.arange(todo.size)
        winner[todo], method[todo] = code[near[line, best]], 3
        confidence[todo] = votes[line, best] / weight.sum(axis=1)

    order = np.argsort(p["grp"], kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(p["grp"][order])) + 1)
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        list(cores.map(code_group, sorted(groups, key=len, reverse=True)))
    columns = {"id": p["id"], "winner": winner, "confidence": confidence, "method": METHODS[method]}
    con.register("decided", pa.table(columns).filter(code == 0))
    return con.sql("""
        SELECT general_id, names.label AS cp2021_id_level_5, confidence, method
        FROM decided JOIN p USING (id)
        LEFT JOIN (SELECT DISTINCT code, label FROM p WHERE code > 0) AS names ON names.code = winner
        ORDER BY general_id""").to_arrow_table()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("warehouse")
    parser.add_argument("out")
    parser.add_argument("--restrictor", default="idesco_level_5")
    parser.add_argument("--k", type=int, default=7)
    parser.add_argument("--boost", type=float, default=5.0)
    args = parser.parse_args()
    pq.write_table(code_postings(args.warehouse, args.restrictor, args.k, args.boost), args.out)
