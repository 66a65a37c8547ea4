"""A three-node Cluster. Leaving a Crowd's block checks every deal's history."""

import pytest

from tests.faults.clients import Crowd, Player
from tests.faults.setups import PASSWORD, Cluster, api_replicas, ports
from tests.support.playthroughs import playthroughs


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def test_whole_games_are_won_while_their_slots_move(tmp_path, cluster):
    with api_replicas(tmp_path, cluster.url) as servers, Crowd(*ports(servers), size=2):
        player = Player(*ports(servers))
        for game in {game.new_deal["game"]: game for game in playthroughs("won")}.values():
            player.start(game.new_deal)
            player.play(*game.moves[:10])
            asked = cluster.redirections("ASK")
            with cluster.moving(player.deal["id"]):
                player.play(*game.moves[10:20])
                assert cluster.redirections("ASK") > asked
                moved = cluster.redirections("MOVED")
            player.play(*game.moves[20:])
            assert cluster.redirections("MOVED") > moved
            assert player.deal["status"] == "won"
        player.check_histories()
    assert player.seen["unknown"] == 0, "a redirection is no reason for a 503"


def test_a_node_is_killed_and_restarted(tmp_path, cluster):
    with api_replicas(tmp_path, cluster.url) as servers, Crowd(*ports(servers)) as crowd:
        crowd.play_on()
        cluster.nodes[0].kill()
        try:
            crowd.play_until_more(503)
        finally:
            cluster.nodes[0].start()
        cluster.wait_until_settled()
        crowd.play_on()
    assert crowd.seen(503) > 0


def test_with_tls_and_a_password(tmp_path):
    with (
        Cluster(tmp_path, secure=True) as cluster,
        api_replicas(tmp_path, cluster.url, count=1) as [server],
    ):
        player = Player(server.port)
        while not all(node.client.dbsize() for node in cluster.nodes):
            assert len(player.told) < 100
            player.start()
            player.play_any()
        player.check_histories()
        assert PASSWORD not in server.output()
