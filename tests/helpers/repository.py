"""A real git repository."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from helpers.commands import cli, eventually, render
from helpers.files import write

_GIT = shutil.which("git")


@dataclass
class Repository:
    path: Path

    @classmethod
    def created(cls, path, *options):
        if not _GIT:
            pytest.skip("git is not installed")
        path.mkdir(parents=True)
        repository = cls(path)
        repository.git("init", "-b", "main", *options)
        repository.commit("a.txt", "one\n")
        return repository

    def git(self, *words, check=True):
        identity = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "protocol.file.allow=always"]
        command = [_GIT, "-C", self.path, *identity, "-c", "maintenance.auto=false", *words]
        return subprocess.run(command, check=check, capture_output=True, text=True).stdout.strip()

    def commit(self, name, text):
        write(self.path / name, text)
        self.git("add", name)
        self.git("commit", "-m", name)

    def payload(self, api_milliseconds=1, **more):
        return {"session_id": "s", "cwd": str(self.path), "cost": {"total_api_duration_ms": api_milliseconds}, **more}

    def fields(self):
        return json.loads(cli("inspect", "--json", stdin=self.payload()).stdout).get("git", {})


def check_git(repository, **expected):
    fields = repository.fields()
    assert {key: fields.get(key) for key in expected} == expected


def settled(payload):
    """The line once it ends in a count. On a busy machine git can miss its time, and then a later render has that."""
    return eventually(lambda: (line := render(payload))[-1].isdigit() and line)
