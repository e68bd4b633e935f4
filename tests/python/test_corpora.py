"""Quality on real articles. SHIWAKE names the binary, and SHIWAKE_CORPORA the corpora's folder."""

import json
import os
import random
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from sklearn.metrics import v_measure_score

if "SHIWAKE_CORPORA" not in os.environ:
    pytest.skip("SHIWAKE_CORPORA is not set", allow_module_level=True)

CORPORA = Path(os.environ["SHIWAKE_CORPORA"]).resolve()
BINARY = Path(os.environ["SHIWAKE"]).resolve()
FOOTERS = [
    "この記事は朝刊からの転載です。会員登録をすると有料記事が毎月十本まで無料で読めます。"
    "お問い合わせは読者窓口まで。記事、写真、図表の無断転載を禁じます。",
    "速報アプリで最新の試合結果をチェックしよう！公式アカウントをフォローすると賞品が当たります。"
    "編集部では読者からの情報提供や写真の投稿を募集しています。",
    "当サイトは投資判断の参考となる情報の提供を目的としており、金融商品の売買を勧誘しません。"
    "最終決定はご自身の判断でお願いします。当社は一切の責任を負いません。",
]


def shiwake(*arguments, texts=()):
    feed = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    command = [BINARY, *map(str, arguments), "--format", "jsonl"]
    output = subprocess.check_output(command, input=feed.encode(), cwd=CORPORA.parent)
    return [json.loads(line) for line in output.splitlines()]


def clusters(*arguments, texts):
    return [str(row["cluster"]) for row in shiwake(*arguments, texts=texts)]


def read_jsonl(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def shuffled(corpus):
    paths = sorted(CORPORA.glob(f"{corpus}/*/*[0-9].txt"))
    articles = [(path.parent.name, path.read_text("utf-8")) for path in paths]
    random.Random(0).shuffle(articles)
    return articles


def test_the_presets_terms_agree_with_janomes():
    golden = read_jsonl(CORPORA.parent / "golden/janome-terms.jsonl")
    rows = shiwake("tokenize", "--config", "idf-filter", *(row["file"] for row in golden))
    pairs = [(set(a["terms"]), set(b["terms"])) for a, b in zip(rows, golden, strict=True)]
    assert sum(len(a & b) for a, b in pairs) / sum(len(a | b) for a, b in pairs) >= 0.99


def test_tables_give_the_textbooks_clusters():
    for case in json.loads((CORPORA.parent / "golden/prefectures.json").read_bytes()):
        groups = defaultdict(list)
        for row in shiwake("table", case["file"], *case["args"]):
            groups[row["cluster"]].append(row["id"])
        assert sorted(groups.values()) == sorted(case["clusters"])
        assert len(shiwake("table", case["file"])) == 47


def test_footers_barely_change_the_score_of_single_sentences():
    leads = read_jsonl(CORPORA / "wikinews-leads.jsonl")
    labels, plain = [row["label"] for row in leads], [row["text"] for row in leads]
    signed = [f"{text}\n{FOOTERS[i % 3]}" for i, text in enumerate(plain)]
    found = [clusters("cluster", "-", "-k", 12, texts=texts) for texts in (plain, signed)]
    assert abs(v_measure_score(labels, found[0]) - v_measure_score(labels, found[1])) < 0.03


def test_auto_finds_about_fifty_stories():
    rng = random.Random(0)
    articles = [[f"{s}。" for s in text.split("。")[:-1]] for _, text in shuffled("wikinews")]
    stories = [sentences for sentences in articles if len(sentences) >= 20][:50]
    texts = ["".join(rng.sample(story, 4)) for story in stories for _ in range(20)]
    assert len(texts) == 1000 and 40 <= len(set(clusters("cluster", "-", texts=texts))) <= 60


def test_a_model_sorts_unseen_articles_as_well_as_its_own(tmp_path):
    articles, model = shuffled("livedoor"), tmp_path / "model"
    (own_labels, own), (other_labels, other) = (zip(*articles[i::2], strict=True) for i in (0, 1))
    fitted = clusters("cluster", "-", "-k", 9, "--save", model, texts=own)
    assert clusters("assign", "--model", model, texts=own) == fitted
    assigned = clusters("assign", "--model", model, texts=other)
    assert abs(v_measure_score(own_labels, fitted) - v_measure_score(other_labels, assigned)) < 0.03


def test_an_unseen_topic_is_novel_and_becomes_a_new_cluster(tmp_path):
    articles, model = shuffled("wikinews"), tmp_path / "model"
    weather = [text for label, text in articles if label == "気象"]
    others = [text for label, text in articles if label != "気象"]
    fitted, unseen = others[400:], others[:400]
    before = set(clusters("cluster", "-", "--save", model, texts=fitted))

    def novel_share(texts):
        rows = shiwake("assign", "--model", model, texts=texts)
        return sum(row["novel"] for row in rows) / len(rows)

    assert novel_share(weather) >= 0.5 and novel_share(unseen) <= 0.12
    after = clusters("cluster", "-", "--continue", model, texts=weather + fitted)
    (new,) = set(after) - before
    assert before <= set(after) and after[: len(weather)].count(new) > 0.8 * len(weather)


def test_a_large_story_goes_on_every_morning_and_takes_in_no_other(tmp_path):
    desk, today = tmp_path / "desk", tmp_path / "today.jsonl"
    subprocess.check_call([BINARY, "desk", "init", desk])
    days = defaultdict(str)
    for row in read_jsonl(CORPORA / "days.jsonl"):
        days[row["date"]] += json.dumps(row) + "\n"
    for day in sorted(days):
        today.write_text(days[day])
        shiwake("desk", "update", desk, today)
    for rows in (shiwake("desk", "list", desk), shiwake("stories", CORPORA / "days.jsonl")):
        quake, tax = ([r for r in rows if word in r["title"]] for word in ("熊本地震", "消費税"))
        [(story, count)] = Counter(row["story"] for row in quake).most_common(1)
        assert count > 0.8 * len(quake)
        assert {row["date"] for row in quake if row["story"] == story} == set(days)
        assert sum(row["story"] == story for row in tax) < 0.05 * len(tax)
        closes = [row["routine"] for row in rows if row["title"].startswith(("東証", "NY"))]
        assert sum(closes) > 0.8 * len(closes)
