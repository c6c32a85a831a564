from pathlib import Path

import pytest

import cutline
from cutline import InputError


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def other(table):
    return cutline.train(table, "left", model="lda")


def test_a_new_run_replaces_the_old_and_keeps_the_users_files(folder, other):
    (folder / "notes").mkdir()
    (folder / "notes/today.txt").write_text("mine")
    other.model.save(folder)
    assert cutline.Model.load(folder).name == "lda"
    assert (folder / "notes/today.txt").read_text() == "mine"
    assert not list(folder.glob(".*"))


@pytest.mark.parametrize("name", ["rule.json", "report.html", "manifest.json"])
def test_a_file_that_the_user_wrote_under_one_of_our_names_is_kept(folder, other, name):
    (folder / name).write_text("{}")
    before = contents(folder)
    with pytest.raises(InputError, match="folder"):
        other.save(folder)
    assert contents(folder) == before


def test_another_folder_or_a_file_is_refused(file, other):
    for path, words in ((file.parent, "not an earlier run"), (file, "is a file")):
        with pytest.raises(InputError, match=words):
            other.save(path)
    assert list(file.parent.iterdir()) == [file]


def test_a_failure_while_writing_leaves_things_as_they_were(folder, other, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    before = contents(folder.parent)
    monkeypatch.setattr(cutline.Training, "report", full)
    for path in (folder, folder.with_name("new")):
        with pytest.raises(InputError, match="No space left"):
            other.save(path)
    assert contents(folder.parent) == before


@pytest.mark.parametrize("move", range(8))
def test_an_interruption_at_any_move_puts_the_old_run_back(folder, other, monkeypatch, move):
    before, moves, real = contents(folder), iter(range(99)), Path.replace

    def interrupted(source, target):
        real(source, target)
        if folder in (source.parent, target.parent) and next(moves) == move:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        other.model.save(folder)
    assert contents(folder) == before
