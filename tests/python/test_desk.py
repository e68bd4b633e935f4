import datetime
import pickle

import pandas as pd
import polars as pl
import pytest
import shiwake


@pytest.fixture
def articles(root):
    return pd.read_csv(root / "examples/desk.csv").drop(columns="story")


@pytest.fixture
def desk(tmp_path, articles):
    desk = shiwake.Desk(tmp_path / "my.desk").init()
    desk.update(articles)
    return desk


def test_python_and_the_command_line_share_a_desk(desk, root, command_line):
    assert desk.update(root / "examples/days")["known"] == 20
    assert (
        desk.update(str(root / "examples/days/monday.csv"), root / "examples/desk.csv")["known"]
        == 30
    )
    assert desk.update(["桜が満開", "初雪を観測"])["added"] == 2
    listed = pickle.loads(pickle.dumps(desk)).list()
    rows = command_line("desk", "list", desk.path)
    for column in ("article", "story", "story_title", "title"):
        assert list(listed[column]) == [row[column] for row in rows]
    assert list(desk.list(match="隕石").article) == []


def test_corrections_last_and_can_be_undone(desk):
    before, fire = list(desk.list().story), desk.list(match="製紙")
    new = desk.move(fire.article[2:])["made"][0]
    desk.rename({new: "続報"})
    assert list(desk.list(story=new).story_title) == ["続報"] * 2
    desk.mark(pd.DataFrame({"article": fire.article[:2], "story": [new, None]}))
    assert list(desk.list(story=new).article) == [fire.article[0], *fire.article[2:]]
    assert desk.merge(fire.story[0], new) == fire.story[0]
    part = desk.split(fire.story[0])["made"][0]
    assert 0 < len(desk.list(story=part)) <= 2
    assert [desk.undo()["action"] for _ in range(5)] == ["move", "merge", "move", "rename", "move"]
    assert list(desk.list().story) == before


def test_an_older_frame_undoes_no_later_correction(desk):
    older = desk.list()
    desk.move([1])
    after = list(desk.list().story)
    assert desk.mark(older)["moves"] == [] == desk.mark(older.to_dict("records"))["moves"]
    assert list(desk.list().story) == after


def test_a_failed_source_raises_after_the_others_are_kept(desk, root):
    (desk.path / "desk.toml").write_text(f"sources = ['gone.csv', '{root / 'news'}']", "utf-8")
    with pytest.raises(shiwake.SourceError, match="gone.csv") as raised:
        desk.update()
    assert (raised.value.update["added"], len(desk.list())) == (60, 80)


def test_a_path_that_is_mistyped_is_not_kept_as_an_article(desk, root):
    for sources in ([str(root / "news"), "gone.csv"], ["feeds/gone.rss"]):
        with pytest.raises(shiwake.SourceError, match="gone"):
            desk.update(sources)
    assert list(desk.list(match="gone").article) == []


def test_removing_takes_a_selection(desk):
    for nothing in ({}, {"article": []}, {"where": {"outlet": []}}, {"match": ""}):
        with pytest.raises(ValueError):
            desk.remove(**nothing)
    assert (desk.remove(where={"category": "スポーツ"}), len(desk.list())) == (4, 16)


def test_a_desk_s_stories_stay_in_the_desk(desk, tmp_path):
    result = desk.stories(since=datetime.date(2026, 4, 7))
    assert set(result.stories.status) == {"new", "continuing"}
    with pytest.raises(ValueError, match="kept there"):
        result.save(tmp_path / "s")


def test_a_selection_gives_those_rows_of_the_caller_s_frame(articles):
    articles.index += 100
    wanted = articles[(articles.outlet == "朝凪新聞") & (articles.date == "2026-04-07")]
    selection = {"where": {"outlet": "朝凪新聞"}, "since": pd.Timestamp("2026-04-07")}
    assert list(shiwake.stories(articles, **selection).documents.index) == list(wanted.index)
    in_polars = pl.DataFrame(articles.to_dict("list"))
    assert shiwake.cluster(in_polars, 2, **selection).documents["title"].to_list() == list(
        wanted.title
    )
    assert list(shiwake.stories(articles.title, match="宿泊税").documents.index) == [102, 103, 112]


def test_embeddings_of_the_whole_frame_follow_a_selection(articles):
    rows = pd.get_dummies(articles.category).to_numpy(float)
    result = shiwake.cluster(articles, 4, embeddings=rows, since="2026-04-07")
    assert list(result.documents.groupby("cluster").category.nunique()) == [1] * 4
    assert set(result.similar(0, n=1).index) <= set(
        articles.index[10:][articles.category[10:] == "災害"]
    )


def test_watches_learn_from_a_frame_and_the_brief_is_the_command_lines(desk, tmp_path):
    assert desk.watch("自社", always="北浜製紙")["always"] == "北浜製紙"
    desk.watch("企業", words=["統合", "決算"])
    ours = desk.list(watch="自社")
    assert list(ours.article) == list(desk.list(match="北浜製紙").article)

    marked = ours.assign(watch="自社", mark=[False, None, None, True])
    assert desk.mark(marked)["marked"] == [{"watch": "自社", "yes": 1, "no": 1, "cleared": 0}]
    assert list(desk.list(watch="自社").article) == list(ours.article[1:])
    assert [week["no"] for week in desk.watches()[0]["weeks"]] == [1]

    text = desk.brief(tmp_path / "brief.md", sent=True, lang="ja")
    assert text == (tmp_path / "brief.md").read_text("utf-8")
    assert [url in text for url in ours.url] == [False, True, True, True]
    assert "Nothing new" in desk.brief(lang="en")
    assert desk.brief(again=True, lang="ja") == text


def test_a_watch_starts_from_clippings_and_is_scored_against_labels(desk, articles):
    desk.watch("球団", clippings=["FC青葉、リーグ戦で連敗 監督は続投", "サッカーのFC青葉が開幕戦"])
    assert set(desk.list(match="FC青葉").article) <= set(desk.list(watch="球団").article)
    desk.remove_watch("球団")
    desk.watch("災害", always="火災 OR 火事")
    labelled = articles.category == "災害"
    found = (articles.title + articles.text).str.contains("火災|火事")
    scores = desk.evaluate(articles, "category", minimums={"recall": 1})
    assert scores["recall"] == pytest.approx((found & labelled).sum() / labelled.sum())
    assert not scores["gate"]["passed"]
