#!/usr/bin/env python3
"""Give CP-SAT a goal on a whole board for some seconds; print its value and bound."""

import argparse
import json
import os
from itertools import combinations, product

from ortools.sat.python import cp_model
from peers import Pair, build, pair


def side(a: Pair, b: Pair, c: Pair) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cross(a: Pair, b: Pair, c: Pair, d: Pair) -> bool:
    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def formulate(goal: str, size: Pair, closed: bool) -> cp_model.CpModel:
    """A circuit, in which a cell that is left out has a loop."""
    cells = list(product(range(size[0]), range(size[1])))
    graph = build(cells, (1, 2), closed, [])
    model = cp_model.CpModel()
    arcs, moves = [], {}
    for u, v in graph.edges:
        there, back = model.new_bool_var(""), model.new_bool_var("")
        arcs += [(u, v, there), (v, u, back)]
        if v < len(cells):
            moves[cells[u], cells[v]] = made = model.new_bool_var("")
            model.add(there + back == made)
    # The moves are sorted, and one crosses only those that begin within two rows.
    crossing = (
        (moves[one], moves[other])
        for one, other in combinations(moves, 2)
        if other[0][0] < one[1][0] and cross(*one, *other)
    )
    costs = []
    if goal in ("longest", "uncrossed"):
        skipped = [model.new_bool_var("") for _ in cells]
        arcs += [(u, u, loop) for u, loop in enumerate(skipped)]
        for first, second in crossing if goal == "uncrossed" else ():
            model.add_at_most_one(first, second)
        model.maximize(len(cells) - sum(skipped))
    elif goal == "crossings":
        for first, second in crossing:
            costs.append(model.new_bool_var(""))
            model.add_bool_or(~first, ~second, costs[-1])
        model.minimize(sum(costs))
    else:
        for (a, b), first in moves.items():
            onward = moves.get((b, (2 * b[0] - a[0], 2 * b[1] - a[1])))
            if onward is not None:
                costs.append(model.new_bool_var(""))
                model.add_bool_and(first, onward).only_enforce_if(costs[-1])
        model.minimize(len(cells) - (0 if closed else 2) - sum(costs))
    model.add_circuit(arcs)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", choices=("longest", "uncrossed", "turns", "crossings"))
    parser.add_argument("size", type=pair, metavar="ROWSxCOLS")
    parser.add_argument("--closed", action="store_true")
    parser.add_argument("--timeout", type=float, default=10.0, metavar="S")
    args = parser.parse_args()
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = args.timeout
    solver.parameters.num_workers = os.cpu_count() or 1
    status = solver.solve(formulate(args.goal, args.size, args.closed))
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    value = round(solver.objective_value) if found else None
    print(json.dumps({"value": value, "bound": round(solver.best_objective_bound)}))


if __name__ == "__main__":
    main()
