from tests.engine.board import astrocyte, castles


def test_promising_moves_come_first_and_idle_ones_last():
    board = astrocyte(
        *("8S 7H", "8C", "JD", "QS", "5C", "<KD> 3S", "4D", "2H"),
        up="AH 4C",
        stock="KH",
        waste="JH",
        draw="any_time",
    )
    safe, turns_up, unsafe, builds = "t8-f1", "t6-t7", "t5-f2", "waste-t4"
    ranked = board.ranked()
    assert ranked[:3] == [safe, turns_up, unsafe]
    assert set(ranked[3:-3]) == {"t3-t4", "t7-t5", "t8-t6"}, "moves that empty a column"
    assert ranked[-3:] == [builds, "stock-waste", "t1-t2"]


def test_the_column_with_more_face_down_cards_goes_first():
    assert astrocyte("<2C> 8H", "<3C> <4C> 8D", "9S").ranked() == ["t2-t3", "t1-t3"]


def test_building_beats_filling_a_column_which_beats_breaking_a_run():
    ranked = castles("9S 8H", "KD 4C", "KH 5D", "").ranked()
    assert (ranked[0], ranked[-1]) == ("t2-t3", "t1-t4")
    assert set(ranked[1:-1]) == {"t2-t4", "t3-t4"}
