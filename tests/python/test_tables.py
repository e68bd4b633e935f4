import openpyxl
import pandas as pd
import polars as pl
import pytest
import shiwake


@pytest.fixture
def frame(root):
    return pd.read_csv(root / "examples/desk.csv").set_axis([f"r{at // 2}" for at in range(20)])


def test_a_frame_keeps_its_index_and_types_and_gets_the_command_line_s_result(
    frame, root, command_line
):
    expected = [row["cluster"] for row in command_line("cluster", "examples/desk.csv", "-k", 4)]
    documents = shiwake.cluster(frame, k=4).documents
    pd.testing.assert_frame_equal(documents[frame.columns], frame)
    in_polars = shiwake.cluster(pl.read_csv(root / "examples/desk.csv"), k=4).documents
    assert isinstance(in_polars, pl.DataFrame)
    assert (
        list(documents.cluster)
        == list(in_polars["cluster"])
        == list(shiwake.cluster(root / "examples/desk.csv", k=4).documents.cluster)
        == expected
    )


def test_empty_rows_keep_their_place_and_a_time_keeps_its_day(frame):
    frame = frame.assign(date=pd.to_datetime(frame.date + " 06:00").dt.tz_localize("Asia/Tokyo"))
    frame.iloc[3] = None
    result = shiwake.stories(frame)
    assert list(result.documents.input_story.isna()) == list(frame.story.isna())
    assert result.documents.story.iloc[4] == result.documents.story.iloc[5]
    assert result.summary["stories"][0]["first_day"] == "2026-04-06"
    assert shiwake.cluster(frame, k=2).documents.cluster.isna().tolist() == [
        at == 3 for at in range(20)
    ]


def test_a_result_shows_itself_as_text_and_writes_files(frame, tmp_path):
    frame["category"] = frame.category.replace("災害", "<b>災害</b>")
    result = shiwake.cluster(frame, teach="category")
    assert "&lt;b&gt;災害" in result._repr_html_()
    result.write(tmp_path / "r.html")
    result.write(tmp_path / "r.xlsx")
    assert (
        "製紙" in (tmp_path / "r.html").read_text("utf-8")
        and openpyxl.load_workbook(tmp_path / "r.xlsx")["result"].max_row == 21
    )
    assert (
        "製紙" in result.similar(0, 1).title.iloc[0]
        and "解任" in result.similar(text="監督の解任").title.iloc[0]
    )


def test_a_result_is_not_written_over_its_input(frame, tmp_path):
    frame.to_csv(tmp_path / "a.csv")
    with pytest.raises(OSError, match="is an input"):
        shiwake.cluster(tmp_path / "a.csv").write(tmp_path / "a.csv")


def test_evaluating_and_comparing(frame, root):
    evaluation = shiwake.evaluate(root / "news", "prefix", minimums={"accuracy": 0.9})
    assert evaluation.passed and list(evaluation.labels.articles) == [20] * 3
    assert shiwake.evaluate(frame, "story", task="stories").scores["story_f1"] == 1
    assert list(
        shiwake.compare(root / "news", "prefix", configs=["idf-filter", "default"]).runs.config
    ) == ["default", "idf-filter"]


def test_nothing_in_a_frame_is_left_out_in_silence(frame, caplog):
    frame = frame.reset_index(drop=True)
    outlets = [{"name": f"{'甲乙'[at % 2]}新聞"} for at in range(20)]
    odd = pd.DataFrame(
        {"text": [text.encode() for text in frame.text], "source": outlets},
        index=pd.DatetimeIndex(frame.date + " 21:30Z").rename(None),
    ).assign(vector=[[0.5] * 64] * 20)
    with caplog.at_level("INFO", "shiwake"):
        top = shiwake.stories(odd).summary["stories"][0]
    assert (top["first_day"], top["outlets"], top["size"] > 1) == ("2026-04-07", 2, True)
    assert "vector" in caplog.text
    assert shiwake.stories(odd.text.str.decode("utf-8"), zone="UTC").summary["undated"] == 0
    with pytest.raises(ValueError, match="text holds bytes"):
        shiwake.stories(odd.assign(text=[text.encode("cp932") for text in frame.text]))
