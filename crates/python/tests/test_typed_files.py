"""Parquet and Excel files, as other libraries read and write them."""

import datetime
import decimal
import json
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import tripole


def steady(records):
    return [
        {k: v for k, v in it.items() if k not in ("nodes", "seconds", "extra")} for it in records
    ]


@pytest.mark.parametrize(
    "job",
    [
        "solve --next-moves --all",
        "solve --all --cost hands",
        "solve --method 'cross > pair'",
        "solve --goal xcross --colors white --slack 1",
        "analyze --solutions",
    ],
)
def test_parquet_has_the_values_and_the_types_of_json(job, shell):
    Path("in.txt").write_text("U D\nR R'\nR Q\né: R2 L2 U2 D2\n")
    shell(f"for kind in jsonl parquet; do tripole {job} in.txt -o out.$kind || true; done")
    expected = steady(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert len(expected) == 4
    assert steady(pq.read_table("out.parquet").to_pylist()) == expected
    assert steady(pl.read_parquet("out.parquet").to_dicts()) == expected
    assert pd.read_parquet("out.parquet")["status"].tolist() == [it["status"] for it in expected]


def test_a_file_without_records_has_the_same_columns(shell):
    shell("tripole solve -s R -o one.parquet; : | tripole solve -o none.parquet")
    empty = pq.read_table("none.parquet")
    assert (empty.num_rows, empty.schema) == (0, pq.read_schema("one.parquet"))
    assert empty.schema.field("length").type == pa.int64()
    assert empty.schema.field("solutions").type == pa.list_(pa.string())


@pytest.mark.parametrize("codec", ["none", "snappy", "gzip", "lz4", "zstd"])
@pytest.mark.parametrize("pages", ["1.0", "2.0"])
def test_every_usual_codec_and_page_is_read(codec, pages, scrambles, tmp_path):
    cubes, path = [*scrambles(700), None], tmp_path / "in.parquet"
    layout = {"data_page_version": pages, "data_page_size": 200, "write_batch_size": 50}
    pq.write_table(pa.table({"x": cubes}), path, 600, compression=codec, **layout)
    results = list(tripole.solve_file(path))
    assert [(it.line, it.input or None) for it in results] == list(enumerate(cubes, 1))
    assert results[-1].error == "the scramble is missing"


def test_states_may_be_lists_of_numbers_letters_or_moves(tmp_path):
    letters = list(tripole.Cube("R U").facelets)
    colours = ["URFDLB".index(it) for it in letters]
    frames = [
        pl.DataFrame({"state": np.array([colours], np.uint8)}),
        pl.DataFrame({"state": np.array([colours], np.float32).reshape(1, 6, 9)}),
        pl.DataFrame({"state": [letters]}),
        pl.DataFrame({"moves": [["R", "U"]]}),
        pl.DataFrame({"x": ["R U"]}, {"x": pl.Categorical}),
        pl.DataFrame({"x": [{"scramble": "R U", "seed": 1}]}),
        pl.DataFrame(np.array([colours])),
    ]
    for frame in frames:
        frame.write_parquet(tmp_path / "in.parquet")
        assert [it.solution for it in tripole.solve_file(tmp_path / "in.parquet")] == ["U' R'"]


def test_kept_columns_keep_their_values_and_plain_types(tmp_path):
    moment = datetime.datetime(1969, 3, 1, 10, 2, 3, 500)
    columns = {
        "a": (pa.array([-3, None], pa.int8()), -3),
        "b": (pa.array([2**32 - 1, None], pa.uint32()), 2**32 - 1),
        "c": (pa.array([2**64 - 1, None], pa.uint64()), str(2**64 - 1)),
        "d": (pa.array([0.1, None], pa.float32()), 0.1),
        "e": (pa.array([np.float16(1.5), None], pa.float16()), 1.5),
        "f": (pa.array([False, None]), False),
        "g": (pa.array([decimal.Decimal("-0.05"), None]), "-0.05"),
        "h": (pa.array([moment, None], pa.timestamp("ns")), "1969-03-01T10:02:03.0005"),
        "i": (pa.array([moment.date(), None]), "1969-03-01"),
        "j": (pa.array([b"\xff\x00", None]), "ff00"),
        "k": (pa.array([[1, 2], None]), "1 2"),
        "l": (pa.array(["007", None]), "007"),
        "m": (pa.array([None, None]), None),
    }
    arrays = {name: array for name, (array, _) in columns.items()}
    pq.write_table(pa.table({"scramble": ["R", "U"], **arrays}), tmp_path / "in.parquet")
    tripole.solve_file(tmp_path / "in.parquet", tmp_path / "out.parquet", keep="all")
    first, second = pq.read_table(tmp_path / "out.parquet", columns=list(columns)).to_pylist()
    assert first == {name: value for name, (_, value) in columns.items()}
    assert set(second.values()) == {None}


def test_what_cannot_be_read_is_named(tmp_path):
    pq.write_table(pa.table({"scramble": ["R"]}), tmp_path / "a.parquet", compression="brotli")
    with pytest.raises(OSError, match=r"a\.parquet: Parquet in Brotli"):
        tripole.solve_file(tmp_path / "a.parquet")
    pq.write_table(pa.table({"price": [3]}), tmp_path / "b.parquet")
    with pytest.raises(OSError, match=r"b\.parquet: no column holds scrambles.*price"):
        tripole.solve_file(tmp_path / "b.parquet")


def test_a_sheet_has_numbers_a_column_for_each_algorithm_and_no_formula(shell):
    notes = ["=1+1", "+SUM(A1)", "@x", "-", "007", "1e5", "12345678901234567890", "a\nb"]
    cubes = pd.DataFrame(
        {"id": notes, "scramble": "R2 L2 U2 D2 F2 B2", "=note": notes, "t": "9.50"}
    )
    cubes.to_csv("in.csv", index=False)
    assert (
        shell("tripole solve in.csv --cost hands --best 3 --keep all -o out.xlsx").returncode == 0
    )
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n", "b"}
    titles, *rows = sheet.values
    expected = tripole.solve(cubes["scramble"][0], cost="hands", best=3)
    for note, row in zip(notes, rows, strict=True):
        row = dict(zip(titles, row, strict=True))
        assert (row["id"], row["=note"], row["t"]) == (note, note, 9.5)
        assert (row["length"], row["optimal"]) == (expected.length, True)
        assert [row[f"solution_{it}"] for it in "123"] == expected.solutions
        assert [row[f"cost_{it}"] for it in "123"] == expected.costs
    assert pd.read_excel("out.xlsx")["length"].dtype == "int64"


def test_scrambles_are_labelled_in_both(shell):
    shell("for kind in parquet xlsx; do tripole scramble --distance 1..2 -n 2 -o a.$kind; done")
    for frame in [pd.read_parquet("a.parquet"), pd.read_excel("a.xlsx")]:
        assert list(frame) == ["index", "scramble", "facelets", "distance"]
        assert frame["distance"].tolist() == [1, 1, 2, 2]
