"""A CrewAI task guardrail that sends back a result which claims success without evidence.

    from truthgate_guardrail import truthgate_guardrail

    Task(description=..., expected_output=..., agent=..., guardrail=truthgate_guardrail)
"""

# CrewAI inspects the return annotation, so it must not become a string through `from __future__ import annotations`.
import json
import shutil
import subprocess
from typing import Any, Tuple

# In a project that has the hook installed, ["node", ".claude/truthgate/cli.cjs"] also works.
TRUTHGATE = [shutil.which("truthgate") or "truthgate"]


def truthgate_guardrail(output) -> Tuple[bool, Any]:
    """Returns the task's output unchanged, or the repair text for the agent's next attempt."""
    judged = subprocess.run(
        [*TRUTHGATE, "judge"], input=output.raw, capture_output=True, encoding="utf-8", errors="replace", timeout=60
    )
    # A judge that did not run must not count as a pass.
    if judged.returncode not in (0, 2):
        raise RuntimeError(f"truthgate judge failed: {judged.stderr.strip()}")
    verdict = json.loads(judged.stdout)
    return (False, verdict["repair"]) if verdict["verdict"] == "block" else (True, output)
