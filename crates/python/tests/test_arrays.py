"""Columns and arrays in, and Arrow tables out."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tripole

SCRAMBLES = ["R U", "F2", "U D"]
STICKERS = [tripole.Cube(it).facelets for it in SCRAMBLES]
STATES = np.array([["URFDLB".index(letter) for letter in it] for it in STICKERS], np.uint8)


@pytest.mark.parametrize(
    "cubes",
    [
        STATES,
        STATES.astype(np.float32).reshape(3, 6, 3, 3),
        STATES.tolist(),
        list(STATES),
        np.array(STICKERS, "S54"),
        np.array([list(it) for it in STICKERS]),
        pd.Series(SCRAMBLES, index=[9, 0, 1]),
        pd.Series(SCRAMBLES, dtype="category"),
        pd.Series(list(STATES)),
        pl.Series(SCRAMBLES),
        pl.Series(STATES),
        pa.array(STICKERS),
        pa.chunked_array([SCRAMBLES[:1], SCRAMBLES[1:]]).dictionary_encode(),
        pa.FixedSizeListArray.from_arrays(STATES.ravel(), 54),
    ],
    ids=lambda it: type(it).__name__,
)
def test_every_kind_of_column_gives_the_same_cubes(cubes):
    assert [it.facelets for it in tripole.solve_many(cubes)] == STICKERS
    assert [it["facelets"] for it in tripole.analyze(cubes, steps="cross")] == STICKERS
    assert tripole.solve_table(cubes)["facelets"].to_pylist() == STICKERS


def test_a_state_may_be_of_a_small_puzzle_or_in_numbered_stickers():
    stickers = tripole.solve("R U F", puzzle="222").facelets
    states = np.array([["URFDLB".index(it) for it in stickers]])
    assert tripole.solve_table(states, puzzle="222")["length"].to_pylist() == [3]
    assert tripole.solve(np.arange(54)).length == 0


def test_missing_values_and_bad_states_keep_their_places():
    for cubes in [
        pd.Series(["R", None, "Q"]),
        pl.Series(["R", None, "Q"]),
        pa.array(["R", None, "Q"]),
    ]:
        assert tripole.solve_table(cubes)["length"].to_pylist() == [1, None, None]
    states = [STATES[0], STATES[0] + 0.5, STATES[0][:50], np.eye(6)[STATES[0]], -np.ones(54)]
    assert tripole.solve_table(states)["length"].to_pylist() == [2, None, None, None, None]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_whole_table_is_not_taken_for_the_names_of_its_columns(frame):
    with pytest.raises(TypeError, match="one column"):
        tripole.solve_many(frame({"R": ["U"]}))


@pytest.mark.parametrize(
    "options", [{"next_moves": True}, {"method": "cross"}, {"cost": "hands", "best": 2}]
)
def test_a_table_has_the_records_of_the_stream(options):
    cubes = [*SCRAMBLES, "", "Q"]
    table = tripole.solve_table(cubes, **options).drop_columns(["nodes", "seconds"])
    records = tripole.solve_many(cubes, **options)
    assert table.to_pylist() == [{name: it[name] for name in table.column_names} for it in records]
    assert (
        tripole.solve_table([], **options).drop_columns(["nodes", "seconds"]).schema == table.schema
    )


def test_so_has_that_of_an_analysis_and_of_a_long_batch(scrambles):
    assert tripole.analyze_table(SCRAMBLES).to_pylist() == list(tripole.analyze(SCRAMBLES))
    cubes = pa.array(scrambles(40_000, length=1))
    table = tripole.solve_table(cubes, puzzle="222")
    assert table["input"].combine_chunks() == cubes
    assert table["index"].to_pylist() == list(range(1, 40_001))
