"""What a class's programs can and cannot reach, and what a full disk costs. Needs bubblewrap."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.grading.programs import KEYBOARD, graded_on_a_sample, submit, write
from tests.support import BIN, ROOT

pytestmark = pytest.mark.slow

# It reports what it could do, and then fails, so that the report shows its output.
EXPLORER = """
import os, socket

def can(name, attempt):
    try:
        attempt()
    except (OSError, KeyError):
        return
    print(name, end=" ")

print("could: ", end="")
can("write-its-copy", lambda: open("own", "w"))
can("write-outside", lambda: open("{top}/written", "w"))
can("change-the-original", lambda: open("{top}/class/ada/game.py", "a"))
can("read-a-neighbour", lambda: open("{top}/class/bo/secret"))
can("follow-a-link", lambda: open("link"))
can("read-the-home-folder", lambda: open("{top}/home/exam"))
can("see-other-copies", lambda: os.listdir("{top}/scratch"))
can("read-a-variable", lambda: os.environ["PASSWORD"])
can("connect", lambda: socket.create_connection(("127.0.0.1", {port}), 5))
raise SystemExit("and no more")
"""
EVERYTHING = (
    "write-its-copy write-outside change-the-original read-a-neighbour follow-a-link "
    "read-the-home-folder see-other-copies read-a-variable connect"
)


@pytest.mark.parametrize("step", [("--build", "python3 game.py", "true"), ()], ids=["build", "run"])
@pytest.mark.parametrize(
    ("options", "reached"),
    [((), "write-its-copy"), (("--no-sandbox",), EVERYTHING)],
    ids=["in", "out"],
)
def test_a_program_reaches_only_its_own_copy(tmp_path, monkeypatch, step, options, reached):
    write(tmp_path, {"class/bo/secret": "", "home/exam": "", "scratch/other": ""})
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PASSWORD", "secret")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = EXPLORER.format(top=tmp_path, port=server.getsockname()[1])
        (ada,) = submit(tmp_path / "class", "game.py", ada=source)
        (ada / "link").symlink_to("../bo/secret")
        done = graded_on_a_sample("yahtzee", "--each", tmp_path / "class", *options, *step)
    assert f"could: {reached} and no more" in done.stdout
    assert (tmp_path / "written").exists() == bool(options)


def test_a_program_that_ends_its_group_or_leaves_a_daemon_costs_only_itself(tmp_path):
    submit(
        tmp_path,
        "game.py",
        daemon=f"import os, time\nif not os.fork(): os.setsid(); time.sleep(99)\n{KEYBOARD}",
        group="import os; os.killpg(0, 9)",
        right=KEYBOARD,
    )
    rows = graded_on_a_sample("yahtzee", "--each", tmp_path).stdout.splitlines()[-3:]
    assert [row.split()[:2] for row in rows] == [
        ["daemon", "90.0"],
        ["group", "0.0"],
        ["right", "100.0"],
    ]
    assert rows[0].endswith("left child processes running")


def test_a_jdk_and_a_python_under_the_home_folder_work(tmp_path, monkeypatch):
    home = write(tmp_path / "home", {"exam": ""})
    jdk = home / ".sdkman/candidates/java/17"
    shutil.copytree(
        Path(shutil.which("javac")).resolve().parents[1],
        jdk,
        ignore=shutil.ignore_patterns("jmods", "legal", "man", "src.zip"),
        ignore_dangling_symlinks=True,
        symlinks=True,
    )
    jdk.with_name("current").symlink_to(jdk)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "course"], check=True)
    monkeypatch.setenv("HOME", str(home))
    path = [str(jdk.with_name("current") / "bin"), str(home / "course/bin"), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(path))
    write(home, {"course/marks.csv": ""})
    shutil.copytree(ROOT / "examples/class/right", home / "course/class/ada")
    build = (
        f"javac Yahtzee.java >/dev/null && "
        f"java -XshowSettings:properties -version 2>&1 | grep -q {home} && "
        f"python3 -c 'import sys; assert sys.prefix == \"{home}/course\"' && "
        f"cd {home} && test ! -e exam -a ! -e course/marks.csv -a ! -e course/class"
    )
    each = home / "course/class"
    done = graded_on_a_sample("yahtzee", "--each", each, "--build", build, "java", "Yahtzee")
    assert done.exit_code == 0, done.output


def on_a_disk_of(size, tmp_path, *arguments):
    """Grades the class with the temporary folder on a small disk, which only this run sees."""
    (disk := tmp_path / "disk").mkdir()
    shell = "sh", "-c", f'mount -t tmpfs -o size={size} none {disk} && exec "$@"', "-"
    grade = BIN / "fivedice", "grade", "--each=class", "--csv=marks.csv", "--jobs=2", *arguments
    return subprocess.run(
        ["unshare", "--map-root-user", "--mount", *shell, *grade],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(disk)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("size", "command"),
    [
        (2_000_000, ["true"]),
        (10, ["--build", "head -c 2M /dev/zero > out", "true"]),
        (10, ["sh", "-c", "head -c 2M /dev/zero > out"]),
    ],
    ids=["copy", "build", "run"],
)
def test_a_full_disk_stops_the_run_and_gives_no_marks(tmp_path, size, command):
    write(tmp_path, {"class/ada/data": bytes(size)})
    done = on_a_disk_of("1m", tmp_path, *command)
    assert (done.returncode, done.stdout, (tmp_path / "marks.csv").exists()) == (1, "", False)
    assert "is full, so no marks were given" in done.stderr


def test_a_program_that_would_fill_the_disk_does_not_stop_the_class(tmp_path):
    submit(tmp_path / "class", "game.sh", ada="yes > log", bo="echo 0")
    done = on_a_disk_of("100m", tmp_path, "--game=bunko", "sh", "game.sh")
    ada, bo = done.stdout.splitlines()[-2:]
    assert ada.endswith("wrote files without end"), done.stderr
    assert bo.split()[:3] == ["bo", "9.0", "3"]
