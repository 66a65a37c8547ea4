"""Failovers under load. Leaving a Crowd's block checks every deal's history."""

from redis import ResponseError

from tests.faults.clients import Crowd
from tests.faults.setups import SERVICE, SentinelGroup, api_replicas, ports
from tests.support.processes import HOST, wait_until


def test_the_primary_is_killed(tmp_path):
    with (
        SentinelGroup(tmp_path) as group,
        api_replicas(tmp_path, group.url, wait_replicas=1) as servers,
    ):
        old = group.wait_until_settled()
        with Crowd(*ports(servers)) as crowd:
            crowd.play_on()
            old.kill()
            group.wait_for_successor(old)
            crowd.play_on()
    assert crowd.seen(503) > 0


def test_a_deposed_primary_that_still_takes_writes_loses_none_that_was_confirmed(tmp_path):
    with (
        SentinelGroup(tmp_path, replicas=1) as group,
        api_replicas(tmp_path, group.url, wait_replicas=1) as servers,
    ):
        old = group.wait_until_settled()
        [new] = set(group.nodes) - {old}

        def order_failover():
            try:
                return group.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", SERVICE)
            except ResponseError:  # it has not heard from the replica yet
                return False

        with Crowd(*ports(servers)) as crowd:
            crowd.play_on()
            wait_until(order_failover, "Sentinel to accept a failover")
            group.wait_for_successor(old)
            crowd.play_until_more(503)
            # Sentinel would do the same, but only after eight seconds or more.
            old.client.replicaof(HOST, new.port)
            crowd.play_on()
        assert new.client.info("replication")["role"] == "master"
    assert crowd.seen(503) > 0


def test_with_tls_and_passwords(tmp_path):
    with (
        SentinelGroup(tmp_path, replicas=1, secure=True) as group,
        api_replicas(tmp_path, group.url, count=1, wait_replicas=1) as [server],
    ):
        with Crowd(server.port, size=2) as crowd:
            crowd.play_on()
        assert [node.client.dbsize() for node in group.nodes] == [crowd.deals] * 2
        assert "for-the-" not in server.output()
