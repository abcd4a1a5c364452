"""`make bench`: print each part's tables, of which docs/reference/speed.md keeps a few figures."""

import subprocess
import sys
from pathlib import Path

import builds
import loads
from projects import ENVIRONMENT, PEER_BIN, ROOT
from report import machine
from responses import responses
from running import running


def printed_by(python: Path | str, script: str) -> str:
    command = [python, Path(__file__).with_name(script)]
    environment = ENVIRONMENT | {"PYTHONPATH": str(ROOT), "PYTHONWARNINGS": "ignore"}
    return subprocess.check_output(command, env=environment, text=True).strip()


PARTS = {
    "loads": loads.workload,
    "lessons": loads.lessons,
    "responses": responses,
    "python": running,
    "builds": builds.workload,
    "course": builds.course,
    "scale": builds.scale,
    "library": lambda: printed_by(PEER_BIN / "python", "library.py"),
    "models": lambda: printed_by(sys.executable, "models.py"),
}
ON_REQUEST = {"suite": builds.suite}

known = PARTS | ON_REQUEST
chosen = sys.argv[1:] or list(PARTS)
if set(chosen) - set(known):
    sys.exit(f"The parts are: {', '.join(known)}.")
for part in chosen:
    print(f"\n## {part}\n", flush=True)
    print(known[part](), flush=True)
print(f"\n{machine()}")
