"""`run` on a copy that has no packages to install, and a `manage.py` that only says where it runs."""

import shutil
import subprocess
import sys

import pytest

from tests.needs import ROOT

pytestmark = pytest.mark.slow


def test_an_environment_whose_python_has_gone_or_changed_is_made_again(tmp_path):
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "requirements").mkdir()
    (tmp_path / "requirements" / "site.txt").touch()
    (tmp_path / "manage.py").write_text("import sys; print(sys.prefix)")
    venv = tmp_path / ".venv"

    def run(python=sys.executable):
        done = subprocess.run([python, tmp_path / "run"], capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (0, f"{venv}\n"), done.stderr
        return done.stderr

    (venv / "bin").mkdir(parents=True)
    (venv / "bin" / "pip").touch()
    (venv / "bin" / "python").symlink_to(tmp_path / "removed")
    assert "has changed or gone" in run()
    assert run() == ""

    [packages] = venv.glob("lib/python*")
    packages.rename(venv / "lib" / "python3.0")  # as an upgraded Python finds them
    assert "Installing the packages" in run(venv / "bin" / "python")
