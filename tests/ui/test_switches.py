"""A view's own settings, by mouse."""


def test_a_click_switches_to_western_symbols_and_back_and_plays_nothing(ui):
    play = ui.open("a", "xiangqi")
    for western in (True, False):
        ui.press("Western symbols")
        assert play.stage.view.preferences == {"western": western}
    assert play.session.cursor == 0
