"""`uninstall` keeps the cost ledger, and says so."""

from helpers import cli, install, write


def test_uninstall_says_where_the_ledger_stays(environment):
    install()
    ledger = write(f"{environment.state.folder}/ledger.jsonl", "")
    assert "ledger" not in cli("uninstall", "--dry-run").stdout.replace(environment.home, "")
    assert f"kept in {ledger}" in cli("uninstall", "--yes").stdout
