"""Cluster a data set too large for one machine: fit on a sample, and assign on every executor.

    spark-submit examples/spark_assign.py articles.parquet clusters/ --model news.model -k 20

The input is Parquet or JSONL, with an `id` column and the columns that `shiwake cluster` reads.
The output is a folder of JSONL files. Executors need the driver's operating system and processor
type, and nothing installed.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from pyspark import RDD, SparkFiles
from pyspark.sql import SparkSession

SAMPLE_SIZE = 50_000


def write_lines(lines: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


def fit(rows: RDD[str], binary: Path, model: Path, k: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "sample.jsonl")
        write_lines(rows.takeSample(False, SAMPLE_SIZE, seed=0), sample)
        command = [str(binary), "cluster", str(sample), "-k", k, "--save", str(model)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def assign(rows: Iterable[str], binary_name: str, model_name: str) -> Iterator[str]:
    """One partition. `check` turns a failed process into a failed task, and so a failed job."""
    with tempfile.TemporaryDirectory() as scratch:
        articles, results = Path(scratch, "articles.jsonl"), Path(scratch, "results.jsonl")
        write_lines(rows, articles)
        command = [SparkFiles.get(binary_name), "assign", "--model", SparkFiles.get(model_name)]
        # Spark already runs one task per core.
        command += [str(articles), "--threads", "1", "-o", str(results)]
        subprocess.run(command, check=True)
        with results.open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                del row["source_file"], row["source_row"]  # they point into the scratch file
                yield json.dumps(row, ensure_ascii=False)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("--model", type=Path, required=True, help="used if it exists, else fitted")
    parser.add_argument("--input-format", choices=["parquet", "jsonl"], help="default: by name")
    parser.add_argument("-k", default="auto")
    parser.add_argument("--binary", type=Path, default=shutil.which("shiwake"))
    args = parser.parse_args()
    if args.binary is None:
        parser.error("shiwake is not on the PATH; give --binary")

    spark = SparkSession.builder.appName("shiwake").getOrCreate()
    if args.input_format == "jsonl" or (not args.input_format and ".json" in args.input):
        # Lines pass as they are, so no column is retyped and no broken line is dropped.
        rows = spark.sparkContext.textFile(args.input)
    else:
        rows = cast("RDD[str]", spark.read.parquet(args.input).toJSON())
    first_row = json.loads(rows.first().lstrip("\ufeff"))
    if "id" not in map(str.lower, first_row):
        parser.error("the input needs an `id` column, to join the results back by")

    if not args.model.exists():
        fit(rows, args.binary.resolve(), args.model, args.k)
    for path in (args.binary, args.model):
        spark.sparkContext.addFile(str(path.absolute()))
    names = args.binary.name, args.model.name
    rows.mapPartitions(lambda partition: assign(partition, *names)).saveAsTextFile(args.output)


if __name__ == "__main__":
    main()
