"""The Spark example in local mode. SHIWAKE names the binary."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ["SHIWAKE"]).resolve()
os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}


def run_job(*arguments):
    environment = os.environ | {"PYSPARK_SUBMIT_ARGS": "--master local[2] pyspark-shell"}
    command = [sys.executable, ROOT / "examples/spark_assign.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def by_id(jsonl):
    rows = [json.loads(line) for line in jsonl.splitlines()]
    kept = [{k: v for k, v in row.items() if not k.startswith("source_")} for row in rows]
    return sorted(kept, key=lambda row: row["id"])


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    rows = [{"id": p.stem, "text": p.read_text("utf-8")} for p in sorted(ROOT.glob("news/*.txt"))]
    (folder / "news.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    spark = SparkSession.builder.master("local[2]").getOrCreate()
    spark.createDataFrame(rows).repartition(3).write.parquet(str(folder / "news.parquet"))
    spark.stop()
    return folder


@pytest.mark.parametrize("name", ["news.jsonl", "news.parquet"])
def test_the_job_gives_what_assign_gives(inputs, tmp_path, name):
    model = tmp_path / "news.model"
    job = run_job(inputs / name, tmp_path / "out", "--model", model, "--binary", BINARY)
    assert job.returncode == 0, job.stderr
    parts = sorted((tmp_path / "out").glob("part-*"))
    command = [BINARY, "assign", inputs / "news.jsonl", "--model", model, "--format", "jsonl"]
    expected = by_id(subprocess.check_output(command, encoding="utf-8"))
    assert len(parts) > 1 and len(expected) == 60
    assert by_id("".join(part.read_text("utf-8") for part in parts)) == expected


def test_a_failed_executor_process_fails_the_job(inputs, tmp_path):
    model = tmp_path / "cut.model"
    model.write_bytes((ROOT / "tests/fixtures/v1.model").read_bytes()[:100])
    job = run_job(inputs / "news.jsonl", tmp_path / "out", "--model", model, "--binary", BINARY)
    assert job.returncode != 0 and "cut short" in job.stderr
    assert not (tmp_path / "out/_SUCCESS").exists()
