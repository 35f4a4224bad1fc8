"""The chart, as Helm renders it."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any

import yaml

from processes import attempt

ROOT = Path(__file__).resolve().parents[2]
CHART = ROOT / "deploy/helm/lairkeep"
PROGRAM = Path(os.environ.get("CHART_TEST_PROGRAM", ROOT / "build/lairkeep")).resolve()
Object = dict[str, Any]

LEAST: Object = {"image": {"repository": "lairkeep"}, "auth": {"secret": "keys"}, "database": {"secret": "database"}}
# Every option that needs no operator.
MOST: Object = yaml.safe_load((Path(__file__).parent / "every-option.yaml").read_text())


def helm(*arguments: str, values: Object) -> subprocess.CompletedProcess[str]:
    """Reaches no cluster but one that the arguments name."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("HELM_")}
    return attempt("helm", *arguments, str(CHART), "--values=-", stdin=json.dumps(values), env=env | {"KUBECONFIG": os.devnull})


def render(values: Object, *arguments: str, release: str = "game") -> list[Object]:
    result = helm("template", "--namespace=realm", *arguments, release, values=values)
    if result.returncode != 0:
        raise ValueError(result.stderr)
    return [document for document in yaml.safe_load_all(result.stdout) if document]


def of_kind(objects: list[Object], *kinds: str) -> list[Object]:
    return [each for each in objects if each["kind"] in kinds]


def named(objects: list[Object], kind: str, name: str) -> Object:
    (found,) = (each for each in of_kind(objects, kind) if each["metadata"]["name"] == name)
    return found


def selects(selector: Object, labels: Object) -> bool:
    return selector.items() <= labels.items()
