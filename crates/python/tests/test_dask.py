"""Dask, on a real cluster of two worker processes."""

import os
import signal
import sys
import time
from pathlib import Path

import dask
import dask.bag as db
import dask.dataframe as dd
import pandas as pd
import pyarrow as pa
import pytest
from distributed import Client, LocalCluster

import tripole.dask
from tripole import Cube


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def test_workers_share_one_build_and_one_copy_and_keep_to_their_threads(client, tmp_path):
    def listen():
        import logging

        logger = logging.getLogger("tripole")
        logger.setLevel(logging.INFO)
        logger.addHandler(logging.FileHandler(tmp_path / "log"))

    def look():
        from tripole import _engines
        from tripole.dask import _threads_here

        maps = Path("/proc/self/maps").read_text() if sys.platform == "linux" else None
        return len(_engines._shared), _threads_here(), maps

    client.run(listen)
    bag = db.from_sequence(["R L"] * 23, partition_size=5)
    jobs = [
        client.compute(tripole.dask.solve(bag, engine="near", tables=tmp_path), workers=worker)
        for worker in client.nthreads()
    ]
    assert [result.length for job in client.gather(jobs) for result in job] == [1] * 46
    [table] = tmp_path.glob("*.table")
    assert (tmp_path / "log").read_text().count("building") == 1
    for worker in client.nthreads():
        solvers, threads, maps = client.submit(look, workers=worker, pure=False).result()
        assert (solvers, threads) == (1, 1)
        assert maps is None or maps.count(str(table)) == 1


def test_a_column_becomes_a_frame_with_the_same_labels(client):
    cubes = pd.Series(["R U", "Q", None, "F", "D2"], index=[10, 20, 30, 40, 50])
    lazy = tripole.dask.solve(dd.from_pandas(cubes, npartitions=3))
    frame = client.compute(lazy).result()
    assert frame.index.tolist() == cubes.index.tolist()
    assert frame["index"].tolist() == [1, 2, 3, 4, 5]
    assert frame["solution"].fillna("-").tolist() == ["U' R'", "-", "-", "F'", "D2"]
    assert frame.dtypes.equals(lazy.dtypes)
    assert client.compute(lazy.partitions[-1]).result()["index"].iloc[-1] == 5


def test_lists_of_solutions_stay_lists(client):
    cubes = dd.from_pandas(pd.Series(["R L", "U"]), npartitions=2).clear_divisions()
    frame = client.compute(tripole.dask.solve(cubes, all=True)).result()
    assert frame["solutions"].tolist() == [["R' L'"], ["U'"]]


def test_frames_come_from_parquet_and_go_back(client, tmp_path):
    cubes = pd.DataFrame({"scramble": ["R L", "Q", "U", "F2"] * 3, "other": range(12)})
    with client.as_current():
        dd.from_pandas(cubes, npartitions=6).to_parquet(tmp_path / "cubes")
        column = dd.read_parquet(tmp_path / "cubes", calculate_divisions=True)["scramble"]
        tripole.dask.solve(column, all=True).to_parquet(tmp_path / "results")
    back = pd.read_parquet(tmp_path / "results")
    assert sorted(back["index"]) == list(range(1, 13))
    assert list(back["solutions"].iloc[0]) == ["R' L'"]


@pytest.mark.parametrize(
    "options", [{}, {"next_moves": True}, {"method": "cross"}, {"cost": "hands", "best": 2}]
)
def test_pandas_opens_every_kind_of_list(options, tmp_path):
    column = dd.from_pandas(pd.Series(["U D", "Q", "", "R2"]), npartitions=2)
    lazy = tripole.dask.solve(column, **options)
    expected = tripole.solve_table(column.compute(), **options).drop_columns(["nodes", "seconds"])
    lazy[lazy["index"] > 0].repartition(npartitions=1).to_parquet(tmp_path / "parts")
    lazy.compute().to_parquet(tmp_path / "whole.parquet")
    for name in ["parts", "whole.parquet"]:
        back = pd.read_parquet(tmp_path / name)[expected.column_names]
        assert pa.Table.from_pandas(back, expected.schema).to_pylist() == expected.to_pylist()


def test_small_partitions_of_shortest_solves_are_solved_together(monkeypatch, scrambles):
    sizes, table = [], tripole.dask.table

    def counting(engine, cubes, **more):
        solved = table(engine, cubes, **more)
        sizes.append(len(solved))
        return solved

    monkeypatch.setattr(tripole.dask, "table", counting)
    monkeypatch.setattr(tripole.dask, "_workers", lambda: 2)
    monkeypatch.setattr(tripole.dask, "_LONG_LIST", 30)
    cubes = pd.Series(scrambles(90), index=range(100, 190))
    column = dd.from_pandas(cubes, npartitions=18)
    lazy = tripole.dask.solve(column, optimal=True)
    frame = lazy.compute(scheduler="sync")
    assert sizes == [0, 30, 30, 30]
    assert lazy.divisions == column.divisions
    assert frame["input"].to_dict() == cubes.to_dict()
    assert frame["index"].tolist() == list(range(1, 91))
    with dask.config.set(scheduler="sync"):
        bag = tripole.dask.solve(db.from_sequence(cubes, npartitions=18), optimal=True)
        assert [it.index for it in bag.compute()] == list(range(1, 91))


def test_a_bag_may_be_made_of_generators(client):
    bag = db.from_sequence(["r", "u", "f"], npartitions=2)
    lazy = tripole.dask.solve(bag.map_partitions(lambda part: (it.upper() for it in part)))
    assert [it.solution for it in client.compute(lazy).result()] == ["R'", "U'", "F'"]


def test_the_manuals_example_runs(client, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "guide" / "clusters.md").read_text()
    example = manual.split("```python\n")[1].split("```")[0]
    example = example.replace("scheduler:8786", client.scheduler.address).replace("3GB", "16MB")
    for name in ["cubes.csv", "results"]:
        example = example.replace(f'"{name}"', repr(str(tmp_path / name)))
    (tmp_path / "cubes.csv").write_text("scramble\nR U\nF2\n")
    names = {}
    exec(example, names)
    names["client"].close()
    assert names["lengths"] == [(2, 2)]
    assert pd.read_parquet(tmp_path / "results")["length"].tolist() == [2, 1]


def test_every_cube_comes_once_though_a_worker_is_killed(client, scrambles, tmp_path):
    cubes, gate = scrambles(400, length=25), tmp_path / "gate"

    def hold_back_the_later_half(results):
        while results[0].index > 200 and not gate.exists():
            time.sleep(0.01)
        return results

    solved = tripole.dask.solve(db.from_sequence(cubes, npartitions=20))
    # The first half is asked for first, so that it cannot queue behind the gate.
    parts = solved.map_partitions(hold_back_the_later_half).to_delayed()
    early = client.compute(parts[:10])
    client.gather(early)
    late = client.compute(parts[10:])
    [victim, *_] = client.who_has(early)[early[0].key]
    while not client.processing()[victim]:
        time.sleep(0.01)
    os.kill(client.run(os.getpid)[victim], signal.SIGKILL)
    while victim in client.nthreads():
        time.sleep(0.01)
    gate.touch()

    results = [result for part in client.gather(early + late) for result in part]
    assert [(result.index, result.input) for result in results] == list(enumerate(cubes, 1))
    assert all(Cube(f"{result.input} {result.solution}") == Cube() for result in results)


@pytest.mark.parametrize("scheduler", ["threads", "processes"])
def test_no_cluster_is_needed(scheduler):
    bag = db.from_sequence(["R", "skip", "U", "F"], npartitions=4).filter(lambda it: it != "skip")
    results = tripole.dask.solve(bag).compute(scheduler=scheduler, num_workers=1)
    assert [(it.index, it.solution) for it in results] == [(1, "R'"), (2, "U'"), (3, "F'")]


def test_mistakes_are_raised_before_anything_is_computed():
    with pytest.raises(TypeError, match="bag or one column"):
        tripole.dask.solve(["R"])
    with pytest.raises(TypeError, match="no option"):
        tripole.dask.solve(db.from_sequence(["R"]), fast=True)


def test_an_analysis_of_a_column_is_that_of_one_process(client):
    cubes = pd.Series(["R U", "Q", "F2 D z", "L"], index=[10, 20, 30, 40])
    options = {"steps": "cross", "colors": ["white", "red"], "solutions": True}
    lazy = tripole.dask.analyze(dd.from_pandas(cubes, npartitions=2), **options)
    frame = client.compute(lazy).result()
    assert (frame.dtypes == lazy.dtypes).all()
    assert frame["cross_red"].dtype == "Int64"
    bag = tripole.dask.analyze(db.from_sequence(cubes.tolist(), npartitions=3), **options)
    expected = list(tripole.analyze(cubes.tolist(), **options))
    assert client.compute(bag).result() == expected
    assert frame.loc[30, "cross_white_solution"] == expected[2]["cross_white_solution"]


def test_a_frame_of_a_definition_has_its_reasons_and_conditions():
    swap = {"A": {"permutation": [1, 0, 2]}}
    puzzle = {
        "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 1}],
        "defaultPattern": {"A": {"pieces": [0, 1, 2]}},
        "moves": {"S": swap},
    }
    column = dd.from_pandas(pd.Series(["S", '{"A": {"pieces": [2, 1, 0]}}']), npartitions=1)
    frame = tripole.dask.solve(column, puzzle=puzzle, all=True).compute(scheduler="threads")
    assert frame["reason"].isna().tolist() == [True, False]
    assert (frame["complete"].dtype, frame["complete"].iloc[0]) == ("boolean", True)
