"""The Python examples of the manual, and the notebook."""

import re
import shutil

import pytest


@pytest.mark.parametrize(
    "page", ["README.md", "README.ja.md", "docs/python.md", "docs/guide.md", "docs/guide.ja.md"]
)
def test_the_guide_runs(page, root, tmp_path, monkeypatch):
    for folder in ("news", "examples"):
        shutil.copytree(root / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_notebook_writes_its_reports(root, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    shutil.copy(root / "examples/desk.csv", tmp_path)
    notebook = nbformat.read(root / "examples/news.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        output["data"].get("text/html", "")
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    assert any("4 stories" in html for html in shown)
    assert "製紙" in (tmp_path / "stories.html").read_text("utf-8")
