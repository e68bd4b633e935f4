"""The Spark example in local mode, and on a master with two workers. SHIWAKE names the binary."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pyspark
import pytest
from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ["SHIWAKE"]).resolve()
os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}


def run_job(*arguments, master="local[2]"):
    environment = os.environ | {
        "PYSPARK_SUBMIT_ARGS": f"--master {master} --executor-memory 600m pyspark-shell"
    }
    command = [sys.executable, ROOT / "examples/spark_assign.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def by_id(jsonl):
    rows = [json.loads(line) for line in jsonl.splitlines()]
    kept = [{k: v for k, v in row.items() if not k.startswith("source_")} for row in rows]
    return sorted(kept, key=lambda row: row["id"] or "")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    rows = [{"id": p.stem, "text": p.read_text("utf-8")} for p in sorted(ROOT.glob("news/*.txt"))]
    rows += [{"id": "no text", "text": None}, {"id": None, "text": "逆転の本塁打で優勝した"}]
    (folder / "news.ndjson").write_text("".join(json.dumps(row) + "\n" for row in rows))
    spark = SparkSession.builder.master("local[2]").getOrCreate()
    spark.createDataFrame(rows).repartition(3).write.parquet(str(folder / "news.parquet"))
    spark.stop()
    return folder


@pytest.fixture(scope="module")
def standalone(tmp_path_factory):
    """The address of a master on this machine, with two workers of one core each."""
    folder, daemons = tmp_path_factory.mktemp("spark"), []

    def start(name, ready, *arguments):
        launcher = Path(pyspark.__file__).parent / "bin/spark-class"
        command = [
            launcher,
            f"org.apache.spark.deploy.{name}",
            "--host",
            "127.0.0.1",
            "--webui-port",
            "0",
            *arguments,
        ]
        log = folder / f"{len(daemons)}.log"
        daemons.append(
            subprocess.Popen(
                command, stdout=log.open("w"), stderr=subprocess.STDOUT, start_new_session=True
            )
        )
        for _ in range(600):
            if found := re.search(ready, log.read_text()):
                return found[0]
            with pytest.raises(subprocess.TimeoutExpired):
                daemons[-1].wait(0.2)
        raise TimeoutError(log.read_text())

    try:
        address = start("master.Master", r"spark://127.0.0.1:\d+", "--port", "0")
        for number in "12":
            start(
                "worker.Worker",
                "Successfully registered",
                "-c",
                "1",
                "-m",
                "1g",
                "-d",
                folder / number,
                address,
            )
        yield address
    finally:
        for daemon in daemons:
            os.killpg(daemon.pid, signal.SIGKILL)


def check_job(inputs, name, folder, *flags, master="local[2]"):
    model = folder / "news.model"
    job = run_job(inputs / name, folder / "out", "--model", model, *flags, master=master)
    assert job.returncode == 0, job.stderr
    command = [BINARY, "assign", inputs / "news.ndjson", "--model", model, "--format", "jsonl"]
    expected = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    expected[-1]["id"] = None
    parts = (part.read_text("utf-8") for part in (folder / "out").glob("part-*"))
    assert len(expected) == 62 and expected[-2]["cluster"] is None
    assert by_id("".join(parts)) == by_id("\n".join(map(json.dumps, expected)))
    assert ("with the shiwake module" in job.stderr) == (not flags)


@pytest.mark.parametrize(
    "name, flags", [("news.ndjson", []), ("news.parquet", ["--binary", BINARY])]
)
def test_the_job_gives_what_assign_gives(inputs, tmp_path, name, flags):
    check_job(inputs, name, tmp_path, *flags)


def test_two_workers_give_it_too(inputs, tmp_path, standalone):
    check_job(inputs, "news.parquet", tmp_path, master=standalone)


def test_a_failed_executor_process_fails_the_job(inputs, tmp_path):
    model = tmp_path / "cut.model"
    model.write_bytes((ROOT / "tests/fixtures/v1.model").read_bytes()[:100])
    job = run_job(inputs / "news.ndjson", tmp_path / "out", "--model", model, "--binary", BINARY)
    assert job.returncode != 0 and "cut short" in job.stderr
    assert not (tmp_path / "out/_SUCCESS").exists()
