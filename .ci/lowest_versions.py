"""Print pip constraints that hold each package to the lowest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for group in project["dependencies"], *project["optional-dependencies"].values():
    for requirement in group:
        name, has_bound, version = requirement.partition(";")[0].partition(">=")
        if has_bound:
            print(f"{name.partition('[')[0]}=={version}")
