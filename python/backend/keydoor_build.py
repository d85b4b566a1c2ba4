"""The build backend: maturin's, with the `keydoor` command added to the wheel.

The command is the real binary, and no console script, which would start Python on each run.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

# maturin puts this folder into the wheel, and installers put its `scripts` on the PATH.
DATA = Path("keydoor._native.data")


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with command_in_data():
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with command_in_data():
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


@contextmanager
def command_in_data() -> Iterator[None]:
    command = build_command()
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def build_command() -> str:
    """Build the command in the Cargo profile `KEYDOOR_COMMAND_PROFILE`, and return its path."""
    if shutil.which("cargo") is None:
        raise SystemExit("building keydoor from source needs Rust, and `cargo` is not on the PATH")
    profile = os.environ.get("KEYDOOR_COMMAND_PROFILE", "python")
    # The same profile and features as the module's let Cargo compile the library once.
    build = ["cargo", "build", "--locked", "--workspace", "--all-features"]
    build += ["--bin", "keydoor", "--profile", profile]
    messages = subprocess.check_output([*build, "--message-format", "json-render-diagnostics"])
    paths: list[str | None] = [json.loads(line).get("executable") for line in messages.splitlines()]
    return next(path for path in paths if path)
