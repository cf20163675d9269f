import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller, Inputs

OK_FORMAT = False
name = "hard_vote"
points = 10
call = Caller(name)


@test_case(name="three voters and four customers")
def majority(hard_vote):
    call(hard_vote, np.array([[1, 0, 1, 0], [1, 1, 0, 0], [0, 1, 1, 0]])).equals([1, 1, 1, 0])


@test_case(name="three labels, one of them negative")
def three_labels(hard_vote):
    call(hard_vote, np.array([[7, -1], [7, 2], [2, -1], [-1, 7]])).equals([7, -1])


@test_case(name="tied votes")
def ties(hard_vote):
    votes = np.array([[5, 3, 9], [5, 8, 4], [2, 3, 9], [2, 8, 4], [1, 6, 0]])
    call(hard_vote, votes).equals([2, 3, 4])


def untied(rng, labels, voters, customers):
    """Votes in which each customer has one winner."""
    columns = []
    while len(columns) < customers:
        votes = rng.choice(labels, voters)
        counts = np.unique(votes, return_counts=True)[1]
        if np.sum(counts == counts.max()) == 1:
            columns.append(votes)
    return np.column_stack(columns)


inputs = Inputs(call, reference.hard_vote)


@inputs.ordinary("a few voters, with two classes or more")
def few_voters(rng):
    yield np.array([[0, 1], [1, 1], [0, 0]])
    yield np.array([[1, 0], [2, 0], [2, 1]])  # The first voter never names one of the winners.
    yield np.array([[3, 1], [3, 1], [1, 7]])
    yield np.array([[0, 4], [1, 2], [4, 1], [4, 1]])  # Half of the votes can be enough.
    yield np.array([[2, 5], [0, 1], [2, 3], [1, 1], [3, 4]])  # And so can fewer.
    for voters, customers in [(3, 3), (3, 4), (4, 3), (5, 2), (7, 3)]:
        yield untied(rng, [0, 1], voters, customers)
        yield untied(rng, [1, 4, 12], voters, customers)


@inputs.edge("ties, whoever voted first")
def tied(rng):
    yield np.array([[1, 0], [0, 1]])
    yield np.array([[0, 2], [1, 3]])
    yield np.array([[2, 1], [3, 2], [1, 3]])
    # Neither a set nor text puts these labels in the order of their size.
    yield np.array([[8, 10], [3, 9]])
    yield np.array([[2, 3], [2, 0], [0, 1], [1, 1], [1, 3]])


@inputs.edge("negative and large labels")
def any_labels(rng):
    yield np.array([[-1, 1], [-1, -1], [1, 1]])
    yield np.array([[-3, -1], [-2, -3], [-2, -3]])
    yield np.array([[-1, 2], [-2, -1]])
    yield 200_000 + np.array([[0, 1], [1, 2], [1, 2]])


@inputs.edge("a single voter, a single customer, and a single label")
def single(rng):
    yield np.array([[5, 2, 3]])
    yield np.array([[2], [5], [5]])
    yield np.full((3, 2), 4)


@inputs.large("hundreds of voters")
def crowd(rng):
    yield rng.permutation(np.repeat([[0, 1], [1, 0]], [260, 41], axis=0))


@inputs.secret("more voters, customers and classes")
def more(rng):
    yield untied(rng, [0, 1], 7, 12)
    yield untied(rng, range(14), 9, 16)
