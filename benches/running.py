"""Building trefoil, and timing a solver's process."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROVEN = ("optimal", "infeasible")


@dataclass(frozen=True)
class Run:
    status: str
    value: int | None
    bound: int | None
    seconds: float
    """The limit, if it is unproven."""

    @property
    def proven(self) -> bool:
        return self.status in PROVEN

    def __str__(self) -> str:
        if self.proven:
            return f"{self.seconds:.3f}"
        ends = sorted(end for end in (self.value, self.bound) if end is not None)
        return f"({ends[0]} to {ends[1]})" if len(ends) == 2 else "(none)"


def timed(command: list[str]) -> tuple[str, float]:
    """What a command prints, and the seconds of its whole process. A failure ends the benchmark."""
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    elapsed = time.perf_counter() - started
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout, elapsed


def execute(command: list[str], limit: float, whole_process: bool) -> Run:
    """Runs a command that prints an answer as JSON."""
    printed, elapsed = timed(command)
    answer = json.loads(printed)
    seconds = min(elapsed if whole_process else answer["seconds"], limit) if answer["status"] in PROVEN else limit
    return Run(answer["status"], answer["value"], answer["bound"], seconds)


def build() -> Path:
    """The program, built for release with the default features."""
    command = ["cargo", "build", "--release", "--package", "trefoil", "--message-format", "json-render-diagnostics"]
    built = subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, check=True)
    messages = (json.loads(line) for line in built.stdout.splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))
