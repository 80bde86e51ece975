"""Draw the README's picture: confidence against accuracy on the Naukri postings, with each fold hidden in turn.

python benchmarks/picture.py DATA_FOLDER docs/confidence.svg
"""

import sys
from pathlib import Path

import matplotlib
from accuracy import tasks
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import sqlcoder

LINES = {"blend": ("sqlcoder's default", "#1f5fa8"), "knn": ("k-NN, as in skillviz", "#c4621d")}

task = next(iter(tasks(Path(sys.argv[1])).values()))
bins = sqlcoder.evaluate(
    postings=task.rows, id="id", fold="fold", method=list(LINES), **task.options
).reliability.to_pandas()
figure = Figure(figsize=(5.6, 3.2), layout="constrained")
axes = figure.subplots()
axes.plot([0, 1], [0, 1], color="#999999", linestyle=":", label="right as often as it says")
for method, (name, colour) in LINES.items():
    own = bins[bins["variant"] == method]
    axes.plot(own["confidence"], own["accuracy"], marker="o", markersize=4, color=colour, label=name)
axes.set(xlabel="Confidence", ylabel="Codes that are right", xlim=(0, 1.02), ylim=(0, 1.02))
axes.set_title(f"{len(task.rows):,} real postings from Naukri.com", loc="left", fontsize="medium")
axes.spines[["top", "right"]].set_visible(False)
for axis in (axes.xaxis, axes.yaxis):
    axis.set_major_formatter(PercentFormatter(1))
axes.legend(frameon=False)
with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sqlcoder"}):
    figure.savefig(sys.argv[2], metadata={"Date": None})
