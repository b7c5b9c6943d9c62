"""The names of the machine, the Kubernetes context and the Python environment."""

import json
import os
import socket
import subprocess

import pytest
from helpers import cli, config, needs_sh, render, row, user_theme, write

from statusline_theme import render_line

KUBECONFIG = """\
apiVersion: v1
contexts:
- context:
    cluster: other
    current-context: nested
  name: other
{line}
kind: Config
users:
- name: me
  user:
    token: hunter2
"""
EKS = "arn:aws:eks:us-east-1:123456789012:cluster/shop-prod"


@pytest.fixture(autouse=True)
def nothing_is_active(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("KUBE", "VIRTUAL_ENV", "CONDA", "SSH_")):
            monkeypatch.delenv(name)


def shown(*segments):
    path = user_theme("mine", row(*segments))
    return "".join(render_line({"cwd": os.getcwd()}, theme=str(path), color="none"))


def set_context(name, path="~/.kube/config"):
    return write(path, KUBECONFIG.format(line=f"current-context: {name}"))


@pytest.mark.parametrize(
    ("line", "context"),
    [
        (f"current-context: {EKS}", EKS),
        ('current-context: "my prod"  # careful', "my prod"),
        ("'current-context' : 'a#b'", "a#b"),
        ("current-context: a#b # note", "a#b"),
        (f"current-context: >-\n  {EKS}", EKS),
        ("current-context:\n  prod", "prod"),
        ('current-context: ""', ""),
        ("current-context:", ""),
        ("current-context: null", ""),
        ("current-context: # none", ""),
        ("# current-context: prod", ""),
    ],
)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_the_context_as_yaml_may_spell_it(line, context, encoding, line_end):
    write("~/.kube/config", KUBECONFIG.format(line=line).replace("\n", line_end).encode(encoding))
    assert shown("{{ kube.context }}") == context


@pytest.mark.parametrize(
    "text",
    [json.dumps({"kind": "Config", "current-context": "prod"}), "# pasted\n  kind: Config\n  current-context: prod"],
)
def test_a_file_in_json_or_indented_as_a_whole(text):
    write("~/.kube/config", text)
    assert shown("{{ kube.context }}") == "prod"


def test_the_first_listed_file_that_sets_a_context_decides(home, monkeypatch):
    set_context("usual")
    set_context('""', home / "empty")
    set_context("second", home / "second")
    set_context("third", home / "third")
    write(home / "broken", '{"current-context": "fir')

    def context_with(*paths):
        monkeypatch.setenv("KUBECONFIG", os.pathsep.join(paths))
        return shown("{{ kube.context }}")

    assert context_with("", "missing", "empty", str(home / "second"), "third") == "second"
    assert context_with("missing") == ""
    assert context_with("broken", "second") == ""
    assert context_with("") == "usual"
    set_context("changed")
    assert context_with("") == "changed"


@pytest.mark.parametrize(
    ("context", "name"),
    [
        (EKS, "shop-prod"),
        ("arn:aws-us-gov:eks:us-gov-west-1:123456789012:cluster/gov", "gov"),
        ("jane@example.com@shop.eu-west-1.eksctl.io", "shop"),
        ("gke_acme-prod-4711_europe-west1-b_shop", "shop"),
        ("connectgateway_acme-prod_global_shop", "shop"),
        ("payments/api-shop-example-com:6443/kube:admin", "api-shop-example-com"),
        ("123456789012-shop", "shop"),
        ("shop_0b1f6471-1bf0-4dda-aec3-cb9272f09590", "shop"),
        ("kubernetes-admin@kubernetes", "kubernetes-admin@kubernetes"),
    ],
)
def test_the_segment_shows_no_account(context, name):
    set_context(context)
    assert shown("kube") == f"k8s {name}"


def test_doctor_tells_of_the_context_without_its_account():
    config({"theme": "mine"})
    user_theme("mine", row("kube", "venv"))
    assert "kube: no current context can be read from" in cli("doctor").stdout
    set_context(EKS)
    report = cli("doctor").stdout
    assert "kube: shop-prod" in report and "no environment is active" in report
    assert "123456789012" not in report


@pytest.mark.parametrize(
    ("variables", "line"),
    [
        ({}, ""),
        ({"VIRTUAL_ENV": "/envs/science"}, "py science"),
        ({"VIRTUAL_ENV": "/code/shop/.venv/", "VIRTUAL_ENV_PROMPT": "(.venv) "}, "py shop"),
        ({"VIRTUAL_ENV": "/cache/shop-Xy12-py3.12", "VIRTUAL_ENV_PROMPT": "shop-py3.12"}, "py shop-py3.12"),
        ({"VIRTUAL_ENV": "/code/shop/venv", "CONDA_DEFAULT_ENV": "base"}, "py shop"),
        ({"CONDA_DEFAULT_ENV": "torch", "VIRTUAL_ENV_PROMPT": "left over"}, "py torch"),
        ({"CONDA_DEFAULT_ENV": "env"}, "py env"),
        ({"CONDA_DEFAULT_ENV": "/code/shop/.conda"}, "py shop"),
    ],
)
def test_the_python_environment(variables, line, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert shown("venv") == line


@needs_sh
@pytest.mark.parametrize(("hostname", "name"), [("Janes-Mac.local", "Janes-Mac"), ("10.0.0.7", "10.0.0.7")])
def test_the_user_and_the_machine(hostname, name, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: hostname)
    monkeypatch.setenv("USER", "before-su")
    user = subprocess.run(["id", "-un"], capture_output=True, text=True).stdout.strip()
    assert shown("machine") == f"{user}@{name}"


def test_ssh_is_that_of_the_call():
    user_theme("mine", row("{{ 'remote' if machine.ssh else 'here' }}"))
    assert render({}, "--theme=mine") == "here"
    assert render({}, "--theme=mine", env={"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}) == "remote"
