"""Prints what pm4py finds in a CSV or XES log, under the names that `madang mine --json` uses."""

import json
import resource
import statistics
import sys

import pandas
import pm4py

CASE, ACTIVITY, TIME = "case:concept:name", "concept:name", "time:timestamp"
path = sys.argv[1]

if path.endswith(".csv"):
    log = pandas.read_csv(path, dtype={CASE: str})
    log[TIME] = pandas.to_datetime(log[TIME], format="ISO8601", utc=True)
    log = pm4py.format_dataframe(log)
else:
    log = pm4py.read_xes(path, show_progress_bar=False)

counts, starts, ends = pm4py.discover_dfg(log)
times, _, _ = pm4py.discover_performance_dfg(log, perf_aggregation_key="median")
variants = pm4py.get_variants(log)
durations = pm4py.get_all_case_durations(log)

figures = {
    "cases": len(durations),
    "events": len(log),
    "variants": len(variants),
    "medianLeadTimeSeconds": statistics.median(durations),
    "steps": {
        name: {"count": count, "starts": starts.get(name, 0), "ends": ends.get(name, 0)}
        for name, count in log[ACTIVITY].value_counts().items()
    },
    "edges": [
        {"from": edge[0], "to": edge[1], "count": count, "median": times[edge] * 1000} for edge, count in counts.items()
    ],
    "topVariants": [
        {"steps": steps, "cases": cases} for steps, cases in sorted(variants.items(), key=lambda each: -each[1])[:1000]
    ],
}
print(json.dumps(figures, default=int))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (1024 if sys.platform == "darwin" else 1), file=sys.stderr)
