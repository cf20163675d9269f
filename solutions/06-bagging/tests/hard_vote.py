import numpy as np
from otter.test_files import test_case

import reference
from brewgrade.checks import Caller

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


def agrees(hard_vote, labels, voters, customers):
    votes = call.rng((voters, customers)).choice(labels, (voters, customers))
    call.agrees(hard_vote, reference.hard_vote, votes)


@test_case(name="two classes, with odd and even numbers of voters", hidden=True)
def two_classes(hard_vote):
    agrees(hard_vote, [0, 1], 7, 40)
    agrees(hard_vote, [0, 1], 4, 60)


@test_case(name="many classes, where the winner has under half the votes", hidden=True)
def many_classes(hard_vote):
    agrees(hard_vote, range(14), 9, 60)


@test_case(name="negative, widely spaced and large labels", hidden=True)
def odd_labels(hard_vote):
    agrees(hard_vote, [-300, -2, -1, 0, 9, 10, 1000], 6, 60)
    agrees(hard_vote, [200_000, 200_001, 200_002], 5, 12)


@test_case(name="a single voter, a single customer, and a single label", hidden=True)
def single(hard_vote):
    agrees(hard_vote, [2, 3, 5], 1, 6)
    agrees(hard_vote, [2, 3, 5], 5, 1)
    agrees(hard_vote, [4], 3, 2)


@test_case(name="as many voters as customers", hidden=True)
def square(hard_vote):
    agrees(hard_vote, [1, 2, 3], 15, 15)


@test_case(name="every vote is a tie", hidden=True)
def all_tied(hard_vote):
    votes = np.tile([[8], [17], [3], [8], [17], [3], [1]], 30) + np.arange(30)
    call.agrees(hard_vote, reference.hard_vote, call.rng().permuted(votes, axis=0))


@test_case(name="hundreds of voters", hidden=True)
def crowd(hard_vote):
    agrees(hard_vote, [0, 1], 511, 12)
    agrees(hard_vote, [0, 1, 1], 300, 4)
