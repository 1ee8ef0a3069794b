from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from deploy.tune.packing import EMPHASIS, Tokenised, pack

TOKENS = st.lists(st.integers(0, 2), min_size=1, max_size=5)
EXAMPLES = st.lists(
    st.builds(Tokenised, TOKENS, st.lists(TOKENS, min_size=1, max_size=3), st.just(0))
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(EXAMPLES, st.integers(1, 40))
def test_each_reply_token_is_taught_once_and_sees_only_what_came_before_it(examples, enough):
    wanted = Counter(
        (*example.prompt, *reply[:length])
        for example in examples
        for reply in example.replies
        for length in range(1, len(reply) + 1)
    )
    taught = Counter()
    for tree in pack(examples, enough):
        sight = tree.sight()
        for node, times in tree.taught.items():
            seen = sight[node].nonzero()[0]
            assert [tree.depths[it] for it in seen] == list(range(len(seen)))
            taught[tuple(tree.tokens[it] for it in seen)] += times
    assert taught == wanted


def test_a_shared_beginning_is_laid_out_once():
    [tree] = pack([Tokenised([1, 2, 3], [[4, 5], [4, 6]]), Tokenised([1, 2, 7], [[8]])], 100)
    assert tree.tokens == [1, 2, 3, 4, 5, 6, 7, 8]


def test_a_choice_weighs_more_than_the_line_that_follows_it():
    [tree] = pack([Tokenised([1], [[4, 5], [4, 6]], choices=1)], 100)
    weights = {tree.tokens[node]: weight for node, weight in tree.taught.items()}
    assert weights == {4: 2 + EMPHASIS, 5: 1, 6: 1}
