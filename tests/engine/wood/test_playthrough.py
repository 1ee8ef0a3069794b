from tests.engine.wood.playthrough import FILE, kept_seed, missing, tell


def test_the_kept_playthrough_is_what_the_rules_make_of_its_seed():
    assert tell(kept_seed()) == FILE.read_text(encoding="utf-8"), (
        "If the rules were meant to change, run: python -m tests.engine.wood.playthrough"
    )


def test_it_shows_every_moment():
    assert missing(FILE.read_text(encoding="utf-8")) == []
