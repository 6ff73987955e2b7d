import json
import math
import os
import pickle
import shlex
import subprocess
import traceback
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import isoline
from problems import PLANE, SEARCH, bowl, diverge


def command(*words):
    return subprocess.check_output([*shlex.split(os.environ["ISOLINE_BIN"]), *words], text=True)


def test_a_closure_is_called_here_and_every_answer_is_recorded(capsys):
    seen = []

    def function(point):
        print('{"jsonrpc":"2.0"}')
        seen.append(dict(point))
        return bowl(point)

    run = isoline.optimize(function, PLANE, noisy=False, **SEARCH)
    rows = run.evaluations()
    assert [row["variables"] for row in rows] == seen
    assert [row["fitness"] for row in rows] == [bowl(point) for point in seen]
    assert run.best.variables == min(seen, key=bowl)
    assert (run.stop_reason, run.summary.evaluations) == ("evaluations", 60)
    out, err = capsys.readouterr()
    assert out == '{"jsonrpc":"2.0"}\n' * 60
    assert err == f"Run {run.id}, seed 1\n100%  60 evaluations, best {run.best.fitness:.6g}\n"
    exported = command("export", run.id, "--rows", "evaluations", "--format", "jsonl")
    assert rows == [json.loads(line) for line in exported.splitlines()]


def test_the_run_is_named_before_its_first_evaluation():
    events = []
    isoline.optimize(lambda _: events.append("call") or 0, PLANE, progress=events.append, **SEARCH)
    assert events[0].evaluations == 0


def test_the_command_gives_the_same_digest_from_the_same_files():
    Path("bowl.mjs").write_text(
        "export default ({ variables: { x, y } }) => (x - 1) * (x - 1) + y * y"
    )
    Path("plane.json").write_text(json.dumps(PLANE))
    Path("start.csv").write_text("x,y\n0.5,2\n")
    words = "--module bowl.mjs --variables plane.json --start start.csv --minimize --algorithm de"
    theirs = command("optimize", *words.split(), "--evaluations=60", "--seed=1", "--json")
    run = isoline.optimize(
        lambda point: (point["x"] - 1) * (point["x"] - 1) + point["y"] * point["y"],
        Path("plane.json"),
        start="start.csv",
        minimize=True,
        algorithm="de",
        evaluations=60,
        seed=1,
    )
    assert run.digest == json.loads(theirs)["digest"]


def test_a_function_gets_the_very_values_that_were_declared():
    choices = [None, True, 1, "1", 2.0, 2**70, (64, 32), math.inf, math.sin]
    variables = {
        "snake_case": {"type": "choice", "values": choices},
        "camelCase": {"type": "real", "min": 0, "max": 1, "step": 1, "when": {"snake_case": 2**70}},
    }
    seen = []
    start = [{"snake_case": (64, 32)}]
    run = isoline.optimize(
        lambda point: seen.append(point) or 0,
        variables,
        algorithm="random",
        start=start,
        noisy=False,
    )
    expected = [{"snake_case": choice} for choice in choices if choice != 2**70]
    expected += [{"snake_case": 2**70, "camelCase": value} for value in (0.0, 1.0)]
    assert sorted(map(repr, seen)) == sorted(map(repr, expected))
    assert [seen[0]] == start
    assert repr([row["variables"] for row in run.evaluations()]) == repr(seen)


def test_numpy_values_serve_as_bounds_options_and_answers():
    buffer = np.zeros(1)

    def function(point):
        buffer[0] = point["w"][0]  # One array for every answer.
        metrics = {"is_odd": np.bool_(point["n"] % 2), "spread": np.nan}
        return {"fitness": np.float32(point["n"]), "constraints": buffer, "metrics": metrics}

    variables = {
        "w": {"type": "real", "min": np.float32(-1), "max": np.float64(1), "size": np.int64(2)},
        "n": {"type": "choice", "values": np.arange(4)},
    }
    start = [{"w": np.array([0.5, 0]), "n": np.int8(3)}]
    options = {**SEARCH, "evaluations": np.int64(200)}
    rows = isoline.optimize(
        function, variables, constraints=1, start=start, **options
    ).evaluations()
    assert rows[0]["variables"] == {"w": [0.5, 0], "n": 3}
    for row in rows:
        assert row["fitness"] == row["variables"]["n"]
        assert row["constraints"] == row["variables"]["w"][:1]
        assert row["metrics"] == {"is_odd": row["fitness"] % 2 == 1, "spread": None}


@pytest.mark.parametrize(
    "objectives", [{"unit_cost": "minimize", "is_odd": "maximize"}, "unit_cost:min,is_odd:max"]
)
def test_a_tuple_is_several_objectives(objectives):
    run = isoline.optimize(
        lambda point: (point["x"], np.float32(point["x"] % 2)),
        {"x": {"type": "real", "min": 0, "max": 3, "step": 1}},
        objectives=objectives,
        reference=np.array([4, -1]),
    )
    assert run.best is None
    assert repr([point.variables for point in run.front().points]) == "[{'x': 0.0}, {'x': 1.0}]"
    assert run.hypervolume == run.front().hypervolume == 4 + 3
    assert run.lab.front(run, reference=(2, -1)).hypervolume == 2 + 1
    assert {"unit_cost", "is_odd"} < set(run.dataframe())
    assert "unit_cost" in run._repr_svg_()


def test_the_best_rows_of_a_frame_can_start_another_search():
    best = isoline.optimize(bowl, PLANE, **SEARCH).dataframe().nsmallest(2, "fitness")
    rows = isoline.optimize(bowl, PLANE, start=best[["x", "y"]], **SEARCH).evaluations()
    assert [row["fitness"] for row in rows[:2]] == list(best["fitness"])


def test_on_bits_a_function_gets_the_genome_and_may_answer_as_for_deap():
    run = isoline.optimize(lambda point: (sum(point["bits"]),), bits=12, target=12, seed=1)
    assert run.best.genome == "1" * 12


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(math.nan, "NaN"), (-np.inf, "-Infinity"), (None, "null"), ({"error": "no mesh"}, "no mesh")],
)
def test_an_answer_that_is_no_number_stops_the_run(answer, cause):
    with pytest.raises(isoline.RunError, match=cause) as caught:
        isoline.optimize(lambda _: answer, PLANE, **SEARCH)
    assert caught.value.run.status == "failed"


def test_an_exception_keeps_its_traceback_and_the_run_resumes(caplog):
    calls = []

    def function(point):
        calls.append(point)
        return bowl(point) if len(calls) <= 30 else diverge(point)

    with pytest.raises(ArithmeticError, match="the mesh diverged") as caught:
        isoline.optimize(function, PLANE, **SEARCH)
    assert [frame.name for frame in traceback.extract_tb(caught.tb)][-2:] == ["function", "diverge"]
    assert caught.value.__context__ is None
    stopped = isoline.Lab().summary("last")
    assert f"resume='{stopped.id}'" in caplog.text
    assert "in diverge" in stopped.message

    resumed = isoline.optimize(bowl, resume=stopped.id)
    assert resumed.digest == isoline.optimize(bowl, PLANE, **SEARCH).digest


def test_exceptions_can_rank_last_instead():
    def function(point):
        return diverge(point) if point["x"] < 0 else bowl(point)

    rows = isoline.optimize(function, PLANE, on_failure="worst", **SEARCH).evaluations()
    assert {(row["variables"]["x"] < 0, row["error"]) for row in rows} == {
        (True, "it threw: ArithmeticError: the mesh diverged"),
        (False, None),
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"on_falure": "worst"}, "on_falure is not an option. Did you mean on_failure?"),
        ({"variables": {"x": {"type": "real", "min": 0, "max": math.inf}}}, "variables.x.max"),
        ({"variables": {"x": (0, 1)}}, "variables.x"),
        ({"evaluations": 0.5}, "evaluations"),
        ({"objectives": "cost,mass"}, "objectives.*cost:min"),
        ({"workers": 0}, "workers"),
        ({"start": {"x": 1}}, "start must be a list"),
        ({"direction": "maximize", "minimize": True}, "contradicts"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(isoline.InputError, match=message):
        isoline.optimize(bowl, **{"variables": PLANE, **SEARCH, **options})


def test_a_result_has_a_frame_and_a_chart_and_can_be_pickled():
    variables = {**PLANE, "fitness": {"type": "choice", "values": ["-O2", "NA", "<b>"]}}
    summaries = []
    run = isoline.optimize(
        lambda point: bowl(point),
        variables,
        progress=summaries.append,
        **SEARCH,
    )
    assert summaries[-1].digest == run.digest
    run = pickle.loads(pickle.dumps(run))
    frame, rows = run.dataframe(), run.evaluations()
    assert list(frame["fitness"]) == [row["fitness"] for row in rows]
    assert list(frame["variables.fitness"]) == [row["variables"]["fitness"] for row in rows]
    assert ElementTree.fromstring(run._repr_svg_()).tag.endswith("svg")
    assert run._repr_svg_() in run._repr_html_()
    assert "<b>" not in run._repr_html_()


def test_a_result_forks_with_its_function():
    run = isoline.optimize(bowl, PLANE, **SEARCH)
    with run.lab as lab:
        assert lab.fork(run, at=30).digest == run.digest
