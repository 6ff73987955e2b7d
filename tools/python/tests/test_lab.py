"""Each claim holds in a folder, and on the cluster in TEST_CLUSTER, which is what `up` prints."""

import json
import math
import os
from pathlib import Path

import pytest

import isoline
from conftest import CHECKOUT

NK = {"problem": {"kind": "nk", "n": 20, "k": 2}, "population": 10, "stop": {"evaluations": 300}}
ENDLESS = {"stop.evaluations": 10**12, "stop.optimum": False}


def cluster():
    if "TEST_CLUSTER" not in os.environ:
        pytest.skip("There is no cluster. `npm test` starts one.")
    ready = json.loads(os.environ["TEST_CLUSTER"])
    return {"server": ready["server"], "token": ready["token"]}


@pytest.fixture(scope="module", params=["folder", "cluster"])
def lab(request):
    where = {"store": "lab", "workers": 1} if request.param == "folder" else cluster()
    with isoline.Lab(**where) as lab:
        yield lab


def test_a_run_replays_forks_and_verifies(lab):
    run = lab.run(NK, {"seed": 1}, name="first", tags=["nk"])
    assert lab.label("first", note="Kept.").tags == ["nk"]
    assert lab.verify(run).digest == run.digest
    assert lab.fork(run, at=100).digest == run.digest
    assert lab.fork(run.id, at=100, set={"selection.strategy": "extrema"}).digest != run.digest

    founders = lab.replay(run, generation=0).population
    assert [member.born_at for member in founders] == list(range(1, 11))
    rows = run.evaluations()
    assert [member.genome for member in founders] == [row["genome"] for row in rows[:10]]
    assert lab.evaluate(lab.story(run).spec, [run.best.genome]).fitness == [run.best.fitness]
    improved = [event.fitness for event in lab.watch(run) if event.type == "improved"]
    assert improved == [champion.fitness for champion in lab.champions(run)]


def test_a_run_is_swapped_paused_and_resumed_while_it_goes(lab):
    run = lab.submit(NK, ENDLESS)
    next(summary for summary in lab.follow(run) if summary.evaluations > 0)
    at = lab.swap(run, {"selection.strategy": "extrema"}).at
    paused = lab.pause(run)
    assert run.wait().status == "paused"
    assert [change.at for change in lab.story(run).changes] == [at]
    more = paused.evaluations + 10
    assert lab.resume(run, {"stop.evaluations": more}).summary.evaluations == more
    lab.remove(run)
    assert run.id not in [summary.id for summary in lab.list()]


def test_a_sweep_gives_frames_and_a_comparison(lab):
    vary = {"selection.strategy": ("extrema", "fitness")}
    sweep = lab.sweep(NK, {"stop.target": 2}, vary=vary, runs=3)
    means = sweep.dataframe().groupby("selection.strategy")["bestFitness"].mean()
    comparison = lab.compare(sweep, measure="best")
    cells = comparison.dataframe().set_index("settings.selection.strategy")
    assert dict(cells["meanBest"]) == pytest.approx(dict(means))
    assert comparison.cells[0].ert == math.inf
    assert list(comparison.dataframe("contrasts")["pHolm"]) == [comparison.contrasts[0].p_holm]
    assert "extrema" in str(comparison)
    assert "<svg" in sweep._repr_html_()
    assert (
        len(
            lab.trials(lab.replicate(f"{sweep.id}.1", 100, runs=2, vary={"mutation.perBit": [0.2]}))
        )
        == 4
    )


def test_a_spec_file_brings_its_data_and_a_bundle_carries_the_run(lab, tmp_path):
    run = lab.run(CHECKOUT / "examples/tsp.yaml", {"stop.evaluations": 100})
    assert lab.data(run) == (CHECKOUT / "examples/towns.tsp").read_bytes()
    lab.export_bundle(run, tmp_path / "run.isoline")
    assert (
        isoline.Lab(tmp_path / "other").import_bundle(tmp_path / "run.isoline").digest == run.digest
    )
    lab.report(run, tmp_path / "report.html")
    assert run.digest in (tmp_path / "report.html").read_text()


def test_bad_input_names_its_place(lab):
    Path("typo.yaml").write_text("problem: { kind: nk, n: 20, k: 2 }\npopulaton: 10\n")
    with pytest.raises(isoline.InputError, match=r"typo\.yaml:2:1 .*population"):
        lab.run("typo.yaml")
    with pytest.raises(isoline.InputError, match="format must be one of"):
        lab.export("last", "runs.xml", format="xml")
    with pytest.raises(isoline.IsolineError, match="nothing"):
        lab.summary("nothing")


def test_a_cluster_refuses_a_wrong_token():
    with isoline.Lab(**{**cluster(), "token": "wrong"}) as lab:  # noqa: SIM117
        with pytest.raises(isoline.IsolineError, match="token"):
            lab.list()


def test_ctrl_c_pauses_the_run_that_is_awaited_and_closing_interrupts_the_rest():
    def interrupt(_):
        raise KeyboardInterrupt

    with isoline.Lab(progress=interrupt) as lab:
        awaited, other = lab.submit(NK, ENDLESS), lab.submit(NK, ENDLESS)
        with pytest.raises(KeyboardInterrupt):
            awaited.wait()
    assert [lab.summary(run).status for run in (awaited, other)] == ["paused", "interrupted"]


def test_a_spec_can_name_a_function_of_the_lab():
    variables = {"x": {"type": "real", "min": 0, "max": 3, "step": 1}}
    problem = {"kind": "function", "name": "is_float", "variables": variables}
    with isoline.Lab(functions={"is_float": lambda point: int(type(point["x"]) is float)}) as lab:
        run = lab.run({"problem": problem, "algorithm": "random"})
    assert [row["fitness"] for row in run.evaluations()] == [1] * 4


def test_a_strategy_can_be_a_python_file():
    Path("far.py").write_text(
        "def weigh(population, power_of):\n"
        "    return [own**power_of for own in population.squared_distances_to_centroid]\n"
    )
    selection = {"strategy": "far.py", "params": {"power_of": 1}, "threshold": 1}
    with isoline.Lab() as lab:
        ours = lab.run({**NK, "selection": selection, "seed": 1})
        assert ours.digest == lab.run(NK, {"selection.strategy": "extrema", "seed": 1}).digest


def test_what_a_module_prints_is_passed_on(capsys):
    Path("chatty.mjs").write_text(
        "export default ({ merits }) => (process.stdout.write('hello'), merits.map(() => 1))"
    )
    with isoline.Lab() as lab:
        lab.run(NK, {"selection.strategy": "chatty.mjs", "stop.evaluations": 20})
    assert "hello" in capsys.readouterr().out
