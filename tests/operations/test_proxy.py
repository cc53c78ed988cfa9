from ipaddress import ip_network

import pytest

from tests.operations.team import python
from tests.samples import PASSWORD
from tests.servers import ROOT

PROXY = "10.0.0.1"


@pytest.fixture(autouse=True)
def behind_a_proxy(settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        (PROXY, "192.0.2.7", "192.0.2.7"),
        (f"::ffff:{PROXY}", "2001:db8::1", "2001:db8::1"),
        (PROXY, "198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        (PROXY, "198.51.100.1, not an address", PROXY),
        (PROXY, "", PROXY),
        ("192.0.2.7", "198.51.100.1", "192.0.2.7"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_no_proxy(client, peer, forwarded, address):
    reply = client.get("/login", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert reply.wsgi_request.META["REMOTE_ADDR"] == address


@pytest.mark.parametrize(("peer", "status"), [(PROXY, 301), ("192.0.2.7", 200)])
def test_only_the_proxy_can_say_that_a_request_came_without_tls(client, settings, peer, status):
    settings.SECURE_SSL_REDIRECT = True
    reply = client.get("/login", REMOTE_ADDR=peer, headers={"X-Forwarded-Proto": "http"})
    assert reply.status_code == status


def test_wrong_passwords_lock_out_one_client_and_not_the_whole_proxy(client, person):
    def log_in(address, password):
        fields = {"username": person("reader").username, "password": password}
        headers = {"X-Forwarded-For": address}
        return client.post("/login", fields, REMOTE_ADDR=PROXY, headers=headers).status_code

    assert [log_in("192.0.2.7", "wrong") for _ in range(5)][-1] == 429
    assert (log_in("192.0.2.7", PASSWORD), log_in("192.0.2.8", PASSWORD)) == (429, 302)


def test_the_deployment_checks_are_clean_with_an_https_address(install):
    installation = install(DEJALOG_SITE_URL="https://kb.example.org")
    done = python(installation, ROOT / "manage.py", "check", "--deploy")
    assert "no issues (0 silenced)" in done.stdout, done.stderr
