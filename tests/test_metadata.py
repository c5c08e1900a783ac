import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def test_the_package_declares_the_licence_of_what_was_learnt_from_gum():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {"MIT", "CC-BY-4.0"} <= set(project["license"].split(" AND "))
    notices = [(ROOT / name).read_text(encoding="utf-8") for name in project["license-files"]]
    assert any("GUM" in notice and "CC BY 4.0" in notice for notice in notices)
