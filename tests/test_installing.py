"""Installed outside the checkout, `htp` serves the app with its samples. The libraries are those of this test run."""

import os
import pkgutil
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import htp_core
from tests.browser import ROOT, serving

SHIPPED = ("htp_core", "pages", "sample_runs", "docs", ".streamlit", "app.py", "pyproject.toml", "requirements.txt")


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def pip(*arguments, cwd):
    run(sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-build-isolation", "--no-index", cwd=cwd)


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    for name in (*SHIPPED, "README.md"):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source):
    pip("wheel", ".", "--wheel-dir", "dist", cwd=source)
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_htp_serves_the_app_with_its_samples(package, source, tmp_path, tab):
    target, elsewhere = tmp_path / "installed", tmp_path / "elsewhere"
    pip("install", package(source), "--target", target, "--no-compile", cwd=tmp_path)
    elsewhere.mkdir()
    catalog = target / "htp_core" / "_app" / "sample_runs" / "catalog.toml"
    catalog.write_text(
        catalog.read_text(encoding="utf-8").replace("Claude tries", "The installed copy tries"), encoding="utf-8"
    )

    command = (target / "bin" / ("htp.exe" if os.name == "nt" else "htp"),)
    with serving(elsewhere, command, PYTHONPATH=str(target)) as app:
        tab.goto(f"{app}/Hypertree")
        expect(tab.get_by_text("The installed copy tries")).to_be_visible()
        expect(tab.locator(".who")).to_have_text("Answered by: Claude (manual route)")
        expect(tab.get_by_test_id("stSidebar")).to_have_count(0)  # so the shipped configuration was found
        tab.get_by_role("link", name="Learn").click()
        tab.get_by_role("button", name="Teacher's guide").click()
        expect(tab.get_by_role("dialog")).to_contain_text("Before the class")
        tab.goto("about:blank")  # before the server goes, while fonts may still be on their way
    log = (elsewhere / "server.log").read_text(encoding="utf-8")
    assert "URL: http://127.0.0.1:" in log
    assert "Network URL" not in log
    assert "usage statistics" not in log


def test_no_module_hides_a_public_name():
    assert not {module.name for module in pkgutil.iter_modules(htp_core.__path__)} & set(htp_core.__all__)
