"""A course of one's own, from each way of installing the package, outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")
PINS = ["-c", ROOT / "constraints.txt", "-b", ROOT / "constraints.txt"]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the package's files as they are now, with nothing built in it."""
    folder = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "All"]):
        run("git", *command, cwd=folder)
    return folder


def install(requirement, folder):
    """A new environment, and the settings under which only its own programs can be found."""
    run(UV, "venv", "-p", sys.executable, folder / "env")
    run(UV, "pip", "install", "-p", folder / "env", *PINS, requirement)
    return {"cwd": folder, "env": os.environ | {"PATH": str(folder / "env/bin")}}


def check_a_new_course(alone, page, serve):
    course = alone["cwd"] / "course"
    run("bayesdocs", "new", "course", **alone)
    run("mkdocs", "build", "--strict", "-f", course / "mkdocs.yml", **alone)
    page.goto(serve(course / "site") + "lessons/seeds/?sprouting.sown=46#sprouting")
    page.locator("#sprouting .main-svg").first.wait_for()
    assert "0.18" in page.inner_text("#sprouting .bd-sentence")  # (2 + 7) / (4 + 46)
    page.fill("#another-packet input", "9/12")
    page.keyboard.press("Enter")
    page.locator("#another-packet [role=status]", has_text="leaves out the prior").wait_for()
    assert "0.643" in (course / "site/lessons/seeds/key/index.html").read_text()
    assert "0.643" not in (course / "site/lessons/seeds/handout/index.html").read_text()


def test_the_wheel_needs_no_node_and_the_library_no_site(source, tmp_path, page, serve):
    run(UV, "build", "--wheel", "-b", ROOT / "constraints.txt", "-o", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    (tmp_path / "library").mkdir()
    library = install(wheel, tmp_path / "library")
    code = "from bayesdocs import *; print(curves(Beta(1, 3), Flips('HH')))"
    assert "Posterior" in run("python", "-c", code, **library)
    assert not (tmp_path / "library/env/bin/mkdocs").exists()
    assert "[site]" in subprocess.run("bayesdocs", capture_output=True, text=True, **library).stderr
    check_a_new_course(install(f"{wheel}[site]", tmp_path), page, serve)


def test_a_git_address_installs(source, tmp_path, page, serve):
    check_a_new_course(install(f"bayesdocs[site] @ git+{source.as_uri()}", tmp_path), page, serve)
