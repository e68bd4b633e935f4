"""Teaching from Python, by scikit-learn's conventions."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shiwake
import sklearn
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

NEWS = Path(__file__).parents[2] / "news"
FILES = sorted(NEWS.glob("*.txt"))
TEXTS = [path.read_text(encoding="utf-8") for path in FILES]
NAMES = [path.name.split("_")[0] for path in FILES]
NUMBERS = [[30, 7, 2][row // 20] for row in range(60)]
FEW = [number if row % 20 < 5 else -1 for row, number in enumerate(NUMBERS)]


@pytest.mark.parametrize(
    "labels", [NAMES, NUMBERS, [1] * 20 + [-1] * 20 + [0] * 20, np.array(NUMBERS) > 5]
)
def test_cross_validation_scores_the_user_s_own_labels(labels):
    assert is_classifier(shiwake.Categories())
    assert cross_val_score(shiwake.Categories(), TEXTS, labels, cv=3).mean() > 0.85
    assert (
        cross_val_score(shiwake.Categories(), TEXTS, labels, scoring="neg_log_loss").mean() > -0.6
    )


def test_unlabelled_texts_are_no_class_and_a_correction_may_bring_one():
    model = shiwake.Categories().fit(TEXTS, [None if label < 0 else label for label in FEW])
    assert model.classes_.tolist() == [2, 7, 30] and model.score(TEXTS, NUMBERS) > 0.9
    model.partial_fit(["火山が噴火し、溶岩が流れた"], [5])
    model.partial_fit(TEXTS[1:2], [7]).partial_fit(
        TEXTS, [None if label < 0 else label for label in FEW]
    )
    assert model.predict(TEXTS[1:2]).tolist() == [7]
    assert model.predict(["火山が噴火し、溶岩が流れた", TEXTS[0]]).tolist() == [5, 30]
    with pytest.raises(ValueError, match="width or case"):
        shiwake.Categories().fit(TEXTS, ["tv"] * 20 + ["TV"] * 20 + ["other"] * 20)


def test_whole_labels_become_the_topics_numbers(tmp_path):
    topics = shiwake.Topics().fit(TEXTS, teach=FEW)
    assert (topics.labels_ == NUMBERS).mean() > 0.9
    topics.rename({7: "経済"}).partial_fit(TEXTS[:2], teach=[7, 4]).save(tmp_path / "m")
    assert (
        topics.labels_.tolist()
        == shiwake.load(tmp_path / "m").predict(TEXTS[:2]).tolist()
        == [7, 4]
    )
    assert topics.drop(4).classes_.tolist() == [2, 7, 30]


def test_teach_is_routed_and_points_come_as_a_frame():
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(
            FunctionTransformer(), shiwake.Topics().set_fit_request(teach=True)
        )
        search = GridSearchCV(pipeline, {"topics__seed": [0, 1]}, cv=[(range(60), range(60))])
        assert search.fit(TEXTS, teach=FEW).best_estimator_[-1].classes_.tolist() == [2, 7, 30]
    texts = pd.Series(TEXTS, index=range(100, 160))
    topics = clone(make_pipeline(shiwake.Topics(3)).set_output(transform="pandas"))
    points = topics.fit_transform(texts)
    assert list(points.index) == list(texts.index)
    assert list(points.columns) == list(topics.get_feature_names_out())


def test_partial_fit_keeps_a_split():
    topics = shiwake.Topics(3).fit(TEXTS).split(0, TEXTS)
    assert topics.partial_fit(TEXTS[1:], teach=[None] * 59).classes_.tolist() == [0, 1, 2, 3]


def test_an_argument_that_is_given_overrides_the_config():
    frame = pd.DataFrame({"text": TEXTS, "label": ["a", "b"] * 30})
    assert shiwake.cluster(frame, config={"clustering.seed": 5}, seed=0).summary["run"]["seed"] == 0
    counts = [
        len(shiwake.evaluate(frame, "label", k=k, seeds=1).documents.cluster.unique())
        for k in (None, "auto")
    ]
    assert counts == [2, 3]


def test_a_row_with_no_text_has_no_story():
    frame = pd.DataFrame({"text": [TEXTS[0], None, TEXTS[30]], "desk": "社会"})
    result = shiwake.stories(frame)
    assert result.documents.story[1] == result.model.labels_[1] == -1 and len(result.stories) == 2


def test_threads_may_predict_at_once():
    topics = shiwake.Topics(3).fit(TEXTS)
    with ThreadPoolExecutor(4) as pool:
        assert all(
            (found == topics.labels_).all() for found in pool.map(topics.predict, [TEXTS] * 8)
        )


def test_nothing_is_written_over_an_input_or_another_history(tmp_path):
    for path in FILES[::3]:
        (tmp_path / path.name).write_bytes(path.read_bytes())
    with pytest.raises((OSError, ValueError), match=FILES[0].name):
        shiwake.cluster(tmp_path).write(tmp_path / FILES[0].name)
    shiwake.Categories().fit(TEXTS, NAMES).save(tmp_path / "m")
    with pytest.raises(ValueError, match="examples"):
        shiwake.Topics().fit(TEXTS).save(tmp_path / "m")
    shiwake.Stories().fit(TEXTS[:5]).save(tmp_path / "s")
    with pytest.raises(ValueError, match="earlier stories"):
        shiwake.Stories().fit(TEXTS[5:9]).save(tmp_path / "s")
