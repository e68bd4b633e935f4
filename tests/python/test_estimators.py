import logging
import multiprocessing
import os
import pickle
import signal
import threading

import numpy as np
import pandas as pd
import polars as pl
import pytest
import shiwake
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

TRUTH = np.repeat([0, 1, 2], 20)
# scikit-learn's other checks fit on numbers.
CHECKS = [
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_estimator_tags_renamed",
    "check_valid_tag_types",
    "check_no_attributes_set_in_init",
    "check_parameters_default_constructible",
    "check_get_params_invariance",
    "check_set_params",
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_estimators_unfitted",
    "check_mixin_order",
]


@pytest.mark.parametrize("kind", [shiwake.Topics, shiwake.Stories])
@pytest.mark.parametrize("check", CHECKS)
def test_scikit_learn_s_checks(kind, check):
    getattr(estimator_checks, check)(kind.__name__, kind())


@pytest.mark.parametrize("form", [list, iter, np.array, pd.Series, pl.Series, pd.DataFrame])
def test_labels_are_the_command_line_s(form, texts, command_line):
    assert list(shiwake.Topics().fit_predict(form(texts))) == [
        row["cluster"] for row in command_line("cluster", "news")
    ]


def test_models_pass_both_ways_and_through_pickle(texts, command_line, tmp_path):
    topics = shiwake.Topics(k=4).fit(texts).rename({0: "最大"})
    topics.save(tmp_path / "a")
    assert [
        row["cluster"] for row in command_line("assign", "news", "--model", tmp_path / "a")
    ] == list(topics.labels_)
    command_line("cluster", "news", "-k", 4, "--save", tmp_path / "b")
    for other in (shiwake.load(tmp_path / "b"), pickle.loads(pickle.dumps(topics))):
        assert list(other.predict(texts)) == list(topics.labels_)
    assert shiwake.load(tmp_path / "a").names_[0] == "最大" and not hasattr(
        clone(topics), "labels_"
    )


def test_points_and_shares_agree_with_the_labels(texts):
    topics = shiwake.Topics(k=3)
    points, shares = topics.fit_transform(texts), topics.predict_proba(texts)
    assert np.allclose(points, topics.transform(texts), atol=1e-5) and np.allclose(
        np.linalg.norm(points, axis=1), 1, atol=1e-3
    )
    assert np.allclose(shares.sum(axis=1), 1) and list(
        topics.classes_[shares.argmax(axis=1)]
    ) == list(topics.labels_)


def test_it_works_in_pipelines_and_a_grid_search_leaks_no_label(texts):
    for first in (shiwake.Topics(), TfidfVectorizer(analyzer=shiwake.tokenize)):
        assert (
            make_pipeline(first, LogisticRegression())
            .fit(texts[::2], TRUTH[::2])
            .score(texts[1::2], TRUTH[1::2])
            > 0.85
        )
    search = GridSearchCV(
        shiwake.Topics(),
        {"k": [2, 3, 8]},
        scoring="adjusted_rand_score",
        cv=KFold(2, shuffle=True, random_state=0),
        n_jobs=2,
    )
    assert search.fit(texts, TRUTH).best_params_ == {"k": 3}
    assert list(shiwake.Topics().fit(texts, np.arange(60) % 2).labels_) == list(
        shiwake.Topics().fit(texts).labels_
    )


def test_the_daily_work(texts):
    taught = shiwake.Topics().fit(
        texts,
        teach=[["芸能", "経済", "運動"][at // 20] if at % 20 < 3 else None for at in range(60)],
    )
    assert (
        taught.names_[taught.predict(["投手が完封した"])[0]] == "運動"
        and 0 < taught.confidence_.min() < 1
    )
    topics = shiwake.Topics(k=4).fit(texts)
    before = topics.labels_
    assert (
        list(topics.merge(2, 3).labels_)
        == list(np.minimum(before, 2))
        == list(topics.predict(texts))
    )
    assert set(topics.split(0, texts).labels_[before == 0]) == {0, 4}
    later = shiwake.Topics().fit(texts[20:]).rename({0: "残る"}).partial_fit(texts)
    assert later.names_[0] == "残る" and len(later.names_) == 3


def test_stories_go_on(root, tmp_path):
    monday, tuesday = (
        pd.read_csv(root / f"examples/days/{day}.csv", parse_dates=["date"])
        for day in ("monday", "tuesday")
    )
    stories = shiwake.Stories()
    first = stories.fit_predict(monday.title + "\n" + monday.text, dates=monday.date)
    stories.rename({first[0]: "工場火災"}).save(tmp_path / "s")
    for again in (shiwake.load(tmp_path / "s"), pickle.loads(pickle.dumps(stories))):
        again.partial_fit(
            [*(tuesday.title + "\n" + tuesday.text), None], dates=[*tuesday.date.to_numpy(), None]
        )
        assert (again.labels_[0], again.labels_[-1]) == (first[0], -1)
        assert [story["status"] for story in again.stories_ if story["title"] == "工場火災"] == [
            "continuing"
        ]


def test_missing_texts_have_no_cluster_and_bad_input_names_its_row(texts):
    assert (
        list(shiwake.Topics().fit_predict([None, np.nan, pd.NA, "\ud800", *texts])[:4]) == [-1] * 4
    )
    rows = np.random.default_rng(0).normal(size=(60, 4))
    for call, error, words in [
        (lambda: shiwake.Topics().fit("野球"), TypeError, "texts"),
        (lambda: shiwake.Topics().fit(["野球", 3]), TypeError, "texts: row 1"),
        (lambda: shiwake.Topics().fit(texts, embeddings=rows[1:]), ValueError, "embeddings.*59"),
        (lambda: shiwake.Topics().fit(texts, embeddings=rows[:, 0]), ValueError, "embeddings"),
        (
            lambda: shiwake.Topics().fit(
                texts, embeddings=np.where(np.arange(60)[:, None] == 7, np.nan, rows)
            ),
            ValueError,
            "row 7",
        ),
        (
            lambda: shiwake.Topics().fit(texts, embeddings=rows).predict(texts),
            ValueError,
            "embeddings",
        ),
        (lambda: shiwake.Topics(k=0).fit(texts), ValueError, "k"),
        (
            lambda: shiwake.Stories().fit(texts[:2], dates=["2026-01-01", "soon"]),
            ValueError,
            "dates: row 1",
        ),
        (lambda: shiwake.load("nowhere.model"), FileNotFoundError, "nowhere"),
    ]:
        with pytest.raises(error, match=words):
            call()


def labels_of(texts):
    return list(shiwake.Topics().fit_predict(texts))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_it_works_in_a_child_of_fork(texts):
    expected = labels_of(texts)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(labels_of, [texts]).get(timeout=60) == expected


def test_ctrl_c_stops_a_run_and_notes_are_logged(texts, caplog):
    # The timer can only fire if the GIL is free.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        shiwake.compare(texts, vary={"vocabulary.min_df": range(1, 30)}, seeds=1000)
    with caplog.at_level(logging.INFO, "shiwake"):
        shiwake.Topics().fit(texts)
    assert "chose k = 3" in caplog.text


def test_a_missing_text_is_no_example():
    texts = ["円安で株価が上昇", "株価が反落", None, "投手が完封", "逆転本塁打"]
    labels = shiwake.Topics().fit(texts, teach=["経済", None, "経済", "運動", None]).labels_
    assert labels[2] == -1
    assert labels[0] == labels[1] != labels[3]
