"""Ways onto another machine. `scripts/rehearse_space.py` goes further, and takes longer."""

import os
import subprocess
import sys
import tomllib
import zipfile

import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

from tests.support import ROOT


def test_the_front_matter_is_in_step_with_the_requirements():
    front = yaml.safe_load((ROOT / "README.md").read_text("utf-8").split("---")[1])
    lines = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    requirements = {each.name: each for each in map(Requirement, lines)}
    python = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert front["sdk"] == "gradio"
    assert front["sdk_version"] in requirements["gradio"].specifier
    assert front["python_version"] in SpecifierSet(python)
    assert front["python_version"] == (ROOT / ".python-version").read_text().strip()
    assert (ROOT / front["app_file"]).is_file()


def test_a_wheel_holds_all_that_the_page_needs(tmp_path):
    uv = find_uv_bin()
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = """if True:
        import s2s
        from s2s.web.lessons import read_lessons
        from s2s.web.library import public_models
        from s2s.web.page import Site
        from s2s.viewer.part import script
        site = Site(public_models(), read_lessons())
        page = site.respond({"text": "We like cats.", "lesson": "all"}, {}, site.workspaces.of(""))
        print(s2s.__file__, len(script()), page)
    """
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, env=env).decode()
    assert printed.startswith(str(tmp_path / "site"))
    assert "Nous aimons les chats." in printed and "Text to tensors" in printed
