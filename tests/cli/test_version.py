import tomllib

from tests.command import cronogram
from tests.rig import ROOT


def test_the_version_is_shown_whatever_the_settings(world):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = cronogram(world, "--version", MAX_STEPS="many")
    assert (done.exit_code, done.output) == (0, f"cronogram {version}\n")
