"""Reads jobs of a BPMN file and traces from a JSON file, and prints the cost and the log's fitness that pm4py finds."""

import json
import sys

import pm4py
from pm4py.algo.conformance.alignments.petri_net import algorithm as alignments
from pm4py.algo.evaluation.replay_fitness.variants import alignment_based
from pm4py.objects.log.obj import Event, EventLog, Trace

# What pm4py charges for a move in the log or the model alone. A silent one costs 1.
MOVE = 10000
OPTIONS = {"show_progress_bar": False, "enable_best_worst_cost": True}

results = []
with open(sys.argv[1], encoding="utf-8") as file:
    for job in json.load(file):
        net, first, last = pm4py.convert_to_petri_net(pm4py.read_bpmn(job["path"]))
        log = EventLog([Trace([Event({"concept:name": name}) for name in trace]) for trace in job["traces"]])
        found = alignments.apply_log(log, net, first, last, OPTIONS, alignments.VERSION_DIJKSTRA_NO_HEURISTICS)
        results.append(
            {
                "costs": [each["cost"] // MOVE for each in found],
                "fitness": alignment_based.evaluate(found)["log_fitness"],
            }
        )
print(json.dumps(results))
