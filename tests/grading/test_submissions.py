"""Who sent which files, in each form in which a class arrives."""

import io
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from fivedice.grading import archives, submissions
from fivedice.grading.assignment import CannotJudgeError, GradingError
from fivedice.grading.workspace import Workspace, blaming_the_submission
from tests.grading.programs import write, zipped

FORMS = {
    "folder": lambda path, files: write(path, files),
    "zip": lambda path, files: write(path, {"class.zip": zipped(files)}) / "class.zip",
    "zip of a folder": lambda path, files: FORMS["zip"](
        path, {f"HW 3/{name}": text for name, text in files.items()} | {"__MACOSX/._HW 3": ""}
    ),
}


def received(tmp_path, files, form="folder"):
    """For each student, the files that are ready to build, or else why there are none."""
    found = {}
    export = FORMS[form](tmp_path / "export", files)
    students = submissions.of_class(export, tmp_path / "unpacked").submissions
    for number, submission in enumerate(students):
        workspace = Workspace(tmp_path / "copies" / str(number), tmp_path / "copies", None)
        try:
            if submission.problem:
                raise CannotJudgeError(submission.problem)
            with blaming_the_submission():
                workspace.fill(submission.sources)
                workspace.unpack()
        except CannotJudgeError as error:
            found[submission.student] = str(error)
            continue
        own = (file for file in workspace.own_files() if not archives.is_zip(file))
        found[submission.student] = {str(f.relative_to(workspace.copy)): f.read_text() for f in own}
    return found


@pytest.mark.parametrize("form", FORMS)
def test_folders_and_zip_files_by_hand(tmp_path, form):
    files = {
        "Zoë/src/A.java": "z",
        "bo.zip": zipped({"hw/B.java": "b", "__MACOSX/hw/._B.java": "", "hw/.DS_Store": ""}),
        "cy/inner.zip": zipped({"again.ZIP": zipped({"src\\C.java": "c"})}),
        ".git/config": "",
        "__MACOSX/bo/._x": "",
        "notes.txt": "",
    }
    assert received(tmp_path, files, form) == {
        "bo": {"hw/B.java": "b"},
        "cy": {"src/C.java": "c"},
        "Zoë": {"src/A.java": "z"},
    }


@pytest.mark.parametrize("form", FORMS)
def test_moodle(tmp_path, form):
    files = {
        "Zoë Ng_11_assignsubmission_file_/A.java": "z",
        "Bo Li_12_assignsubmission_file/hw.zip": zipped({"B.java": "b"}),
        "Bo Li_13_assignsubmission_file_C.java": "c",
        "Bo Li_13_assignsubmission_file_hw_1_2_dice.py": "d",
        "Cy_14_assignsubmission_file_hw.zip": zipped({"E.java": "e"}),
    }
    assert received(tmp_path, files, form) == {
        "Bo Li_12": {"B.java": "b"},
        "Bo Li_13": {"C.java": "c", "hw_1_2_dice.py": "d"},
        "Cy": {"E.java": "e"},
        "Zoë Ng": {"A.java": "z"},
    }


@pytest.mark.parametrize("form", FORMS)
def test_canvas(tmp_path, form):
    files = {
        "ngzoe_11_900_Yahtzee.java": "old",
        "ngzoe_11_1000_Yahtzee-1.java": "new",
        "ngzoe_11_1001_Dice-2-1.java": "d",
        "libo_LATE_12_902_hw_3_4_final.zip": zipped({"src/B.java": "b"}),
        "libo_13_903_game.py": "c",
    }
    assert received(tmp_path, files, form) == {
        "libo_12": {"src/B.java": "b"},
        "libo_13": {"game.py": "c"},
        "ngzoe": {"Yahtzee.java": "new", "Dice.java": "d"},
    }


@pytest.mark.parametrize("name", ["ada/A.java", "ada_1_assignsubmission_file_/A.java"])
def test_a_zip_file_of_one_student_is_a_class_of_one(tmp_path, name):
    assert received(tmp_path, {name: "a"}, "zip") == {"ada": {"A.java": "a"}}


def in_bzip2():
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("A.java", "a")
    return buffer.getvalue()


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_bad_zip_file_fails_its_student_alone(tmp_path, monkeypatch, form):
    monkeypatch.setattr(archives, "_MOST_MEGABYTES", 1)
    monkeypatch.setattr(archives, "_MOST_ENTRIES", 5)
    half = zipped({"half": bytes(600_000)})
    files = {
        "right/A.java": "a",
        "upward.zip": zipped({"../../escaped": ""}),
        "absolute.zip": zipped({str(tmp_path / "escaped"): ""}),
        "large.zip": zipped({"a/1.zip": half, "b/2.zip": half}),
        "many.zip": zipped(dict.fromkeys("abcdef", "")),
        "cut.zip": half[:-30],
        "damaged.zip": half[:50] + b"?" * 20 + half[70:],
        "bzip2.zip": in_bzip2(),
        "clash.zip": zipped({"a": "", "a/b": ""}),
    }
    found = received(tmp_path, files, form)
    assert found.pop("right") == {"A.java": "a"}
    for students, words in {
        ("upward", "absolute"): "would write outside its folder",
        ("large", "many"): "more than 1 MB or 5 entries",
        ("cut", "damaged", "bzip2"): "is damaged, encrypted or no ordinary zip file",
        ("clash",): "could not be copied",
    }.items():
        assert all(words in found[student] for student in students), found
    assert list(tmp_path.rglob("escaped")) == []


@pytest.mark.parametrize("link", ["../../outside", "link"], ids=["outward", "loop"])
def test_a_zip_file_is_not_unpacked_through_a_link(tmp_path, link):
    (tmp_path / "outside").mkdir()
    write(tmp_path / "export", {"ada/hw.zip": zipped({"link/escaped": ""})})
    (tmp_path / "export/ada/link").symlink_to(link)
    assert isinstance(received(tmp_path, {})["ada"], str)
    assert list((tmp_path / "outside").iterdir()) == []


def test_a_bad_entry_of_the_class_fails_its_student_alone(tmp_path):
    found = received(tmp_path, {"ada/A.java": "a", "bo/../ada/B.java": "b"}, "zip")
    assert found["ada"] == {"A.java": "a"}
    assert "outside its folder" in found["bo"]


def test_a_class_that_is_no_zip_file(tmp_path):
    with pytest.raises(GradingError, match="neither a folder nor a zip file"):
        submissions.of_class(write(tmp_path, {"marks.csv": "a,b"}) / "marks.csv", tmp_path / "new")
