"""Cluster a data set too large for one machine: fit on a sample, and assign on every executor.

    spark-submit examples/spark_assign.py articles.parquet clusters/ --model news.model -k 20

The input is Parquet or JSONL, with an `id` column and the columns that `shiwake cluster` reads.
The output is a folder of JSONL files. Executors that have the shiwake wheel, pandas and pyarrow use
the module. Otherwise, or with --binary, the program is sent to them, and they need only the
driver's operating system and processor type.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession, functions

SAMPLE_SIZE = 50_000
# Runs the command line that is inside the wheel's one native file.
LAUNCHER = """import sys, importlib.util as u
module = u.module_from_spec(spec := u.spec_from_file_location("_native", sys.argv.pop(1)))
spec.loader.exec_module(module)
sys.exit(module.main())"""


def command_for(program: str) -> list[str]:
    return (
        [sys.executable, "-c", LAUNCHER, program]
        if program.endswith((".so", ".pyd"))
        else [program]
    )


def write_articles(lines: Iterable[str], path: Path) -> list[object]:
    """Gives each row's own id, since shiwake would name one that has none by its line."""
    ids = []
    with path.open("w", encoding="utf-8") as file:
        for line in filter(str.strip, lines):
            row = json.loads(line.lstrip("\ufeff"))
            ids.append(next((value for name, value in row.items() if name.lower() == "id"), None))
            file.write(line.lstrip("\ufeff") + "\n")
    return ids


def assign(lines: Iterable[str], model_name: str, program_name: str | None) -> Iterator[str]:
    """One batch. An error, or `check`, turns a failure into a failed task, and so a failed job."""
    with tempfile.TemporaryDirectory() as scratch:
        articles, results = Path(scratch, "articles.jsonl"), Path(scratch, "results.jsonl")
        ids, model = write_articles(lines, articles), SparkFiles.get(model_name)
        if not ids:
            return
        if program_name is None:
            import shiwake

            shiwake.assign(articles, model).write(results)
        else:
            # Spark already runs one task per core.
            arguments = [
                "assign",
                "--model",
                model,
                str(articles),
                "--threads",
                "1",
                "-o",
                str(results),
            ]
            subprocess.run([*command_for(SparkFiles.get(program_name)), *arguments], check=True)
        with results.open(encoding="utf-8") as rows:
            for own_id, row in zip(ids, map(json.loads, rows)):
                del row["source_file"], row["source_row"]  # they point into the scratch file
                yield json.dumps({**row, "id": own_id}, ensure_ascii=False)


def read_lines(spark: SparkSession, path: str, input_format: str | None) -> DataFrame:
    """Each row as one line of JSON, in the column `value`."""
    if (
        input_format == "jsonl"
        or not input_format
        and any(end in Path(path).name.lower() for end in (".json", ".ndjson"))
    ):
        # Lines pass as they are, so no column is retyped and no broken line is dropped.
        return spark.read.text(path).where("trim(value) != ''")
    as_json = functions.to_json(functions.struct("*"), {"ignoreNullFields": "false"})
    return spark.read.parquet(path).select(as_json.alias("value"))


def executors_have_module(spark: SparkSession) -> bool:
    probes = spark.sparkContext.parallelize(range(4 * spark.sparkContext.defaultParallelism))
    return all(
        probes.map(lambda _: all(map(find_spec, ("shiwake", "pandas", "pyarrow")))).collect()
    )


def find_program(given: Path | None) -> Path | None:
    """The wheel's `shiwake` is a script that needs the wheel, so its native file stands in."""
    program = given or (Path(found) if (found := shutil.which("shiwake")) else None)
    if program is not None:
        with program.open("rb") as file:
            if file.read(2) != b"#!":
                return program.resolve()
    native = find_spec("shiwake") and find_spec("shiwake._native")
    return Path(native.origin) if native and native.origin else program


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("--model", type=Path, required=True, help="used if it exists, else fitted")
    parser.add_argument("--input-format", choices=["parquet", "jsonl"], help="default: by name")
    parser.add_argument("-k", default="auto")
    parser.add_argument("--binary", type=Path, help="default: the module, or shiwake on the PATH")
    args = parser.parse_args()
    program = find_program(args.binary)
    if program is None:
        parser.error("shiwake is not installed; give --binary")

    spark = SparkSession.builder.appName("shiwake").getOrCreate()
    lines = read_lines(spark, args.input, args.input_format)
    texts = lines.rdd.map(lambda row: row.value)
    if "id" not in map(str.lower, json.loads(texts.first().lstrip("\ufeff"))):
        parser.error("the input needs an `id` column, to join the results back by")
    if not args.model.exists():
        with tempfile.TemporaryDirectory() as scratch:
            sample = Path(scratch, "sample.jsonl")
            write_articles(texts.takeSample(False, SAMPLE_SIZE, seed=0), sample)
            arguments = ["cluster", str(sample), "-k", args.k, "--save", str(args.model)]
            subprocess.run(
                [*command_for(str(program)), *arguments], stdout=subprocess.DEVNULL, check=True
            )
    spark.sparkContext.addFile(str(args.model.absolute()))
    model_name, program_name = args.model.name, program.name

    def assign_batches(batches: Iterable[Any]) -> Iterator[Any]:
        for batch in batches:
            yield type(batch)({"value": list(assign(batch["value"], model_name, None))})

    if args.binary is None and executors_have_module(spark):
        print("assigning with the shiwake module", file=sys.stderr)
        lines.mapInPandas(assign_batches, "value string").write.text(args.output)
    else:
        spark.sparkContext.addFile(str(program))
        texts.mapPartitions(lambda rows: assign(rows, model_name, program_name)).saveAsTextFile(
            args.output
        )


if __name__ == "__main__":
    main()
