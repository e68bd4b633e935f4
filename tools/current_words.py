"""Choose the words and spelling variants that IPADIC lacks, from SudachiDict.

    python tools/current_words.py crates/tokenizer/assets --meanings new-words.txt

Writes `supplement.csv.xz` and `variants.tsv`. `--meanings` lists the words that should also get a
word vector, for `word_table/distil.py`. Needs the packages in `word_table/requirements.txt`.
Saved models depend on these files: a list that adds to them needs a setting of its own.
"""

import argparse
import lzma
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import fugashi
import ipadic
import sudachipy
from pack_ipadic import read_lexicon

KATAKANA = re.compile(r"[アイウエオカ-ヂツ-モヤユヨ-ロワヴ][ァ-ヴー]{2,}")
KANJI = re.compile(r"[一-鿿]")
HIRAGANA = re.compile(r"[ぁ-ゖー]+")
# A word that opens with hiragana would cut into the particles before it.
WRITTEN = re.compile(r"[一-鿿ァ-ヴ][一-鿿々ァ-ヴーぁ-ゖ]{1,11}")
ENDS_IN_PARTICLE = re.compile(r".*[のはがをにでともやかなただて]")

# SudachiDict's tag, with IPADIC's context id, a cost and IPADIC's tag. The first that fits is used.
KINDS = {
    ("普通名詞", "サ変可能"): (1283, 6500, "サ変接続,*,*"),
    ("普通名詞", "一般"): (1285, 6500, "一般,*,*"),
    ("固有名詞", "一般"): (1288, 6500, "固有名詞,一般,*"),
    ("固有名詞", "地名"): (1293, 7000, "固有名詞,地域,一般"),
    ("固有名詞", "人名", "一般"): (1289, 7000, "固有名詞,人名,一般"),
    ("固有名詞", "人名", "姓"): (1290, 9000, "固有名詞,人名,姓"),
    ("固有名詞", "人名", "名"): (1291, 9500, "固有名詞,人名,名"),
}
Kind = tuple[str, ...]


@dataclass
class Word:
    kinds: set[Kind]
    normal_forms: set[str]
    is_basic: bool = False  # in SudachiDict's small edition, which is UniDic's vocabulary
    has_synonyms: bool = False  # in its thesaurus, which keeps to words in common use


def spelled(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


def sudachi_nouns() -> dict[str, Word]:
    words: dict[str, Word] = defaultdict(lambda: Word(set(), set()))
    other_forms = defaultdict(set)
    for edition in ("small", "core"):
        for entry in sudachipy.Dictionary(dict=edition).entries():
            tag = entry.part_of_speech()
            kind = next((k for k in KINDS if tag[: len(k) + 1] == ("名詞", *k)), None)
            if kind is None:
                if tag[0] in ("名詞", "代名詞", "副詞", "形状詞"):
                    other_forms[spelled(entry.surface())].add(spelled(entry.normalized_form()))
                continue
            is_personal = kind[1] in ("人名", "地名")
            is_common = bool(entry.synonym_group_ids())
            # The larger edition has every hamlet and every spelling of every name.
            if is_personal and edition == "core" and not is_common:
                continue
            word = words[spelled(entry.surface())]
            word.kinds.add(kind)
            word.is_basic |= edition == "small"
            word.has_synonyms |= is_common
            if not is_personal:
                word.normal_forms.add(spelled(entry.normalized_form()))
    for surface, word in words.items():
        word.normal_forms |= other_forms[surface]
    return words


def is_cut_wrongly(word: str, tagger: fugashi.GenericTagger, units: list[str]) -> bool:
    """Whether IPADIC makes of `word` anything but the nouns that it consists of."""
    pieces = [(token.surface, token.feature) for token in tagger(f"{word}が")]
    if pieces[-1][0] != "が":
        return True
    pieces.pop()
    if any(tag[0] not in ("名詞", "接頭詞") for _, tag in pieces):
        return True
    surfaces = [surface for surface, _ in pieces]
    if len(pieces) == 1 or surfaces == units:
        return False
    is_affixed = len(units) > 1 and (pieces[0][1][0] == "接頭詞" or pieces[-1][1][1] == "接尾")
    has_numeral = any(tag[1] == "数" for _, tag in pieces)
    has_stray = any(len(surface) == 1 for surface in surfaces)
    return bool(KATAKANA.fullmatch(word)) or (has_stray and not is_affixed and not has_numeral)


def supplement(words: dict[str, Word], known: set[str]) -> dict[str, Kind]:
    tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS)
    sudachi = sudachipy.Dictionary(dict="core").tokenizer()
    chosen = {}
    for surface, word in words.items():
        is_katakana = not re.search("[^ァ-ー]", surface)
        if surface in known or not (KATAKANA if is_katakana else WRITTEN).fullmatch(surface):
            continue
        whole = sudachi.tokenize(surface)
        # An entry that SudachiDict itself does not choose is a rare reading of something else.
        if len(whole) > 1 or whole[0].part_of_speech()[0] != "名詞":
            continue
        if ENDS_IN_PARTICLE.fullmatch(surface):
            continue
        units = [unit.surface() for unit in sudachi.tokenize(surface, sudachipy.SplitMode.A)]
        is_phrase = len(units) > 1 and (is_katakana or len(surface) > 4)
        if not is_phrase and is_cut_wrongly(surface, tagger, units):
            chosen[surface] = next(kind for kind in KINDS if kind in word.kinds)
    return chosen


def names(lexicon: list[list[str]], added: dict[str, Kind]) -> set[str]:
    """Every spelling that may be a person, a place, a firm or a product.

    A normal form belongs to one entry, not to a spelling: 山本 as a common noun is 山元.
    """
    found = {spelled(row[0]) for row in lexicon if row[5] == "固有名詞"}
    found |= {surface for surface, kind in added.items() if kind[0] == "固有名詞"}
    dictionary = sudachipy.Dictionary(dict="core")
    sudachi = dictionary.tokenizer()
    for entry in dictionary.entries():
        if entry.part_of_speech()[1] == "固有名詞":
            surface = spelled(entry.surface())
            # Nearly any loanword is also somebody's name abroad, as ウィルス is.
            is_loanword = KATAKANA.fullmatch(surface) and all(
                word.part_of_speech()[1] == "普通名詞" and word.surface() == surface
                for word in sudachi.tokenize(surface)
            )
            if not is_loanword:
                found.add(surface)
    return found


def variants(words: dict[str, Word], tokens: set[str], ranks: dict[str, int]) -> dict[str, str]:
    """Each spelling that has one normal form, with the spelling that stands for its group."""
    groups = defaultdict(set)
    for surface, word in words.items():
        is_token = surface in tokens or KATAKANA.fullmatch(surface)
        # Kana that IPADIC lacks and that stand for kanji are mostly names, or other words.
        is_guess = surface not in ranks and not KANJI.search(surface)
        if is_guess and any(map(KANJI.search, word.normal_forms)):
            continue
        # Short kana words, single kanji and Latin letters have too many other meanings.
        is_vague = len(surface) < (3 if not KANJI.search(surface) else 2)
        if len(word.normal_forms) == 1 and is_token and not is_vague and not surface.isascii():
            (normal,) = word.normal_forms
            if len(normal) > 1 and (normal not in words or words[normal].normal_forms == {normal}):
                groups[normal].add(surface)
    table: dict[str, str] = {}
    for normal, spellings in groups.items():
        # A normal form such as 御腹 is no spelling that anyone would look for.
        ranked = sorted((ranks[s], s != normal, s) for s in spellings | {normal} if s in ranks)
        main = ranked[0][2] if ranked else normal
        if len(spellings) > 1 or normal.isascii() or normal in tokens:
            table |= {spelling: main for spelling in spellings | {normal} if spelling != main}
    return {spelling: main for spelling, main in table.items() if main.split() == [main]}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("assets", type=Path)
    parser.add_argument("--meanings", type=Path, required=True)
    args = parser.parse_args()

    lexicon = read_lexicon(args.assets / "ipadic.tar.xz")
    nouns = {row[0] for row in lexicon if row[4] == "名詞"}
    words = sudachi_nouns()
    added = supplement(words, {row[0] for row in lexicon})
    rows = (
        f"{surface},{context},{context},{cost},名詞,{tag},*\n"
        for surface, (context, cost, tag) in sorted((s, KINDS[k]) for s, k in added.items())
    )
    (args.assets / "supplement.csv.xz").write_bytes(lzma.compress("".join(rows).encode()))

    subjects = Path(__file__).parent / "word_table/subjects.tsv"
    # The main spelling is one that the subject lists have, or else one that IPADIC has.
    ranks = {noun: 2 if noun.startswith("御") else 1 for noun in nouns}
    ranks |= dict.fromkeys(subjects.read_text("utf-8").split(), 0)
    proper = names(lexicon, added)
    table = variants(words, nouns | set(added), ranks)
    table = {spelling: main for spelling, main in table.items() if spelling not in proper}
    lines = (f"{spelling}\t{main}\n" for spelling, main in sorted(table.items()))
    (args.assets / "variants.tsv").write_bytes("".join(lines).encode())

    def has_meaning(surface: str, word: Word) -> bool:
        is_thing = any(kind[1] not in ("人名", "地名") for kind in word.kinds)
        is_loan = word.is_basic and is_thing and KATAKANA.fullmatch(surface)
        is_common = word.has_synonyms or is_loan
        is_short = 1 < len(surface) <= (4 if surface.isascii() else 9) and surface.isalnum()
        return bool(is_common and is_short and not HIRAGANA.fullmatch(surface))

    meant = {table.get(s, s) for s, word in words.items() if has_meaning(s, word)}
    args.meanings.write_bytes("".join(f"{word}\n" for word in sorted(meant)).encode())
    print(f"{len(added)} words, {len(table)} variants, {len(meant)} words for the table")


if __name__ == "__main__":
    main()
