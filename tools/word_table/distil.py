"""Distil the word table from a sentence encoder. About a quarter of an hour on two cores.

    python tools/word_table/distil.py --words new-words.txt --assets crates/embedding/assets
    python tools/word_table/distil.py --model NAME_OR_FOLDER --word2vec vectors.bin

Each word gets two descriptions: the encoder's vector, and the subjects that the word signals.
Subjects are known for the words in subjects.tsv, and predicted for all others from the encoder's
vector and the word's characters. `--words` adds those that current_words.py lists.
docs/method.md gives the reasons.
"""

import argparse
import tarfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

Matrix = NDArray[np.float32]
Subjects = dict[tuple[str, str], list[str]]

HERE = Path(__file__).resolve().parent
IPADIC = HERE.parents[1] / "crates/tokenizer/assets/ipadic.tar.xz"
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 64
CONTENT_TAGS = {"名詞", "動詞", "形容詞", "副詞"}
SKIPPED_SUBTAGS = {"数", "非自立", "代名詞"}
MAX_NAME_COST = 7999  # rarer names would double the table
ENCODER_WEIGHT = 0.7  # against the subjects; less helps news and costs blogs
FIELD_WEIGHT = 1.3  # against the finer subjects, so that sumo stays near baseball
LISTED_TRUST = 0.6  # a listed word's own subjects, against those predicted for it


def spelled(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


def ipadic_lemmas() -> set[str]:
    with tarfile.open(IPADIC) as archive:
        member = archive.extractfile("lexicon.csv")
        assert member is not None
        rows = [line.split(",") for line in member.read().decode().rstrip("\n").split("\n")]
    return {
        spelled(surface if base == "*" else base)
        for surface, _, _, cost, tag, subtag, *_, base in rows
        if tag in CONTENT_TAGS
        and subtag not in SKIPPED_SUBTAGS
        and (subtag != "固有名詞" or int(cost) <= MAX_NAME_COST)
    }


def read_subjects() -> tuple[Subjects, dict[tuple[str, str], str]]:
    """The words of each subject, and its Japanese name."""
    subjects, names = {}, {}
    for line in (HERE / "subjects.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, japanese, words = line.split("\t")
            field, subject = name.split("/")
            subjects[field, subject] = sorted(set(spelled(words).split()))
            names[field, subject] = japanese
    return subjects, names


def encode(words: list[str], model: str, cache: Path | None) -> Matrix:
    """The encoder's vector for each word inside a phrase, which beats the bare word."""
    known = {}
    if cache and cache.exists():
        stored = np.load(cache)
        if stored["model"] == model:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        from sentence_transformers import SentenceTransformer  # slow to import

        phrases = [f"{word}に関するニュース" for word in missing]
        encoded = SentenceTransformer(model).encode(phrases, batch_size=256)
        known.update(zip(missing, encoded, strict=True))
    vectors = np.stack([known[word] for word in words]).astype(np.float32)
    if cache and missing:
        with cache.open("wb") as file:
            np.savez(file, model=model, words=words, vectors=vectors)
    return vectors - vectors.mean(axis=0)


def project(rows: Matrix, axes_of: Matrix, dimensions: int, whitening: float) -> Matrix:
    """`rows` on the leading axes of `axes_of`, each divided by its variance to a power."""
    variances, axes = np.linalg.eigh(axes_of.T @ axes_of / len(axes_of))
    return rows @ (axes[:, -dimensions:] / variances[-dimensions:] ** whitening)


def listed_subjects(index: dict[str, int], subjects: Subjects) -> Matrix:
    """For each word, its share in each field and each subject; zero for unlisted words."""
    fields = sorted({field for field, _ in subjects} - {"none"})
    shares = np.zeros((len(index), len(fields) + len(subjects)), np.float32)
    votes = np.zeros((len(index), 1), np.float32)
    for column, ((field, subject), words) in enumerate(subjects.items(), len(fields)):
        rows = [index[word] for word in words]
        weight = 3 if field == "none" else 2 if subject == "general" else 1
        votes[rows] += weight
        if field != "none":
            shares[rows, fields.index(field)] += weight * FIELD_WEIGHT
            shares[rows, column] += subject != "general"
    shares /= np.maximum(votes, 1)
    return shares


def spelling_features(word: str) -> list[str]:
    """Kanji and their pairs, the last character of a kanji word, and runs of katakana."""
    is_kanji = ["一" <= c <= "鿿" for c in word]
    padded = f"^{word}$"
    return [
        *(c for c, kanji in zip(word, is_kanji, strict=True) if kanji),
        *(word[i : i + 2] for i in range(len(word) - 1) if is_kanji[i] or is_kanji[i + 1]),
        *(padded[i : i + 4] for i in range(len(padded) - 3) if "ァ" <= padded[i + 1] <= "ー"),
        *([f"${word[-1]}"] if any(is_kanji) else []),
    ]


def predict_subjects(
    words: list[str], encoded: Matrix, shares: Matrix, listed: list[int]
) -> Matrix:
    """Kernel ridge regression from the listed words to all words."""
    meaning = normalize(project(encoded, encoded, 256, 0.35))
    spelling = TfidfVectorizer(analyzer=spelling_features, dtype=np.float32).fit_transform(words)

    def kernel(rows: slice | list[int]) -> Matrix:
        by_spelling = (spelling[rows] @ spelling[listed].T).toarray()
        return np.exp(2 * (meaning[rows] @ meaning[listed].T - 1)) + 0.5 * by_spelling

    ridge = np.eye(len(listed), dtype=np.float32)
    weights = solve(kernel(listed) + ridge, shares[listed], assume_a="pos")
    blocks = (slice(start, start + 4000) for start in range(0, len(words), 4000))
    predicted = np.vstack([kernel(block) @ weights for block in blocks])
    predicted[listed] += LISTED_TRUST * (shares[listed] - predicted[listed])
    return np.maximum(predicted, 0)


def distil(
    subjects: Subjects, more_words: set[str], model: str, cache: Path | None
) -> tuple[list[str], NDArray[np.int8]]:
    """Rows keep their lengths: a long vector is a topical word."""
    listed_words = {word for words in subjects.values() for word in words}
    every_word = ipadic_lemmas() | listed_words | more_words
    words = sorted(word for word in every_word if word.split() == [word])
    index = {word: row for row, word in enumerate(words)}
    listed = sorted(index[word] for word in listed_words)

    def unit(rows: Matrix) -> Matrix:
        return rows / np.sqrt(np.square(rows[listed]).sum(axis=1).mean())

    encoded = encode(words, model, cache)
    table = project(encoded, encoded, DIMENSIONS, 0.25)
    if subjects:
        signalled = predict_subjects(words, encoded, listed_subjects(index, subjects), listed)
        both = np.hstack([ENCODER_WEIGHT * unit(table), unit(signalled)])
        table = project(both, both[listed], DIMENSIONS, 0)
    return words, np.round(table * 127 / np.abs(table).max()).astype(np.int8)


def subject_lines(words: list[str], table: NDArray[np.int8]) -> Iterator[str]:
    """Each subject's field, its names, and the mean vector of its words."""
    subjects, japanese = read_subjects()
    row_of = {word: row for row, word in enumerate(words)}
    for (field, subject), listed in subjects.items():
        mean = table[[row_of[word] for word in listed]].mean(axis=0)
        numbers = " ".join(str(round(value)) for value in mean * 127 / np.abs(mean).max())
        yield f"{field}\t{subject}\t{japanese[field, subject]}\t{numbers}\n"


def write_word2vec(path: Path, words: list[str], table: NDArray[np.int8]) -> None:
    with path.open("wb") as file:
        file.write(f"{len(words)} {DIMENSIONS}\n".encode())
        for word, row in zip(words, table, strict=True):
            is_binary = path.suffix == ".bin"
            values = row.astype("<f4").tobytes() if is_binary else " ".join(map(str, row)).encode()
            file.write(word.encode() + b" " + values + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--model", default=DEFAULT_MODEL, help="a model's name or folder")
    parser.add_argument("--assets", type=Path, help="write the built-in table to this folder")
    parser.add_argument("--word2vec", type=Path, help="write a file for --vectors; .bin is binary")
    parser.add_argument("--words", type=Path, help="further words, one per line")
    parser.add_argument("--without-subjects", action="store_true", help="the encoder alone")
    parser.add_argument("--cache", type=Path, help="keep the encoder's vectors in this file")
    args = parser.parse_args()
    if not (args.assets or args.word2vec):
        parser.error("give --assets or --word2vec")

    more_words = set(args.words.read_text("utf-8").split()) if args.words else set()
    subjects = {} if args.without_subjects else read_subjects()[0]
    words, table = distil(subjects, more_words, args.model, args.cache)
    if args.assets:
        (args.assets / "words.txt").write_bytes("".join(f"{word}\n" for word in words).encode())
        (args.assets / "vectors.i8").write_bytes(table.tobytes())
        (args.assets / "subjects.txt").write_bytes("".join(subject_lines(words, table)).encode())
    if args.word2vec:
        write_word2vec(args.word2vec, words, table)


if __name__ == "__main__":
    main()
