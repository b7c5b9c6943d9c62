import pytest
from helpers import config, install, use_templates
from helpers.residents import warm_up


@pytest.fixture
def host(stand_in_host):
    """A stand-in host that has a resident."""
    use_templates("{{ session.name }}", "{{ env.SECRET }}")
    config({"allow": {"env": ["SECRET"]}})
    install()
    warm_up(stand_in_host)
    return stand_in_host
