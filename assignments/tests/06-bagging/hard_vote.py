from brewgrade.checks import review
import numpy as np
from otter.test_files import test_case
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


# The cases above are reported together, so that a check reads as one message.
cases = [majority, three_labels, ties]
del majority, three_labels, ties

# How each common mistake fails the cases above.
hints = [
    [
        "Your winners are right until there is a tie. Then the order of the voters decides, and it should not matter who spoke first.",
        {
            "tied votes": "v264db"
        }
    ],
    [
        "Your code raises an error on negative labels. A label is a name, not a position in an array of counts, and `np.bincount` only counts from 0 upwards.",
        {
            "three labels, one of them negative": "v95c3a"
        }
    ],
    [
        "A rounded mean works for 0 and 1 only. If the votes are 7, 7 and 1, nobody voted for 5.",
        {
            "three labels, one of them negative": "v91992",
            "tied votes": "vcc428"
        }
    ],
    [
        "You return one label for each row, but a row is a voter. Which axis runs over the customers?",
        {
            "three voters and four customers": "s30cb3",
            "three labels, one of them negative": "s0d1cc",
            "tied votes": "s67638"
        }
    ],
    [
        "`argmax` says where the largest count stands. Which label does that count belong to?",
        {
            "three labels, one of them negative": "v170c0"
        }
    ],
    [
        "Your winners are right until there is a tie. Reread which of the tied labels should win.",
        {
            "tied votes": "v29a4c"
        }
    ],
    [
        "A label can win although the first voter never names it. Where does your list of labels come from?",
        {
            "tied votes": "v264db"
        }
    ],
    [
        "A rounded mean works for 0 and 1 only. If the votes are 7, 7 and 1, nobody voted for 5.",
        {
            "three labels, one of them negative": "v089af",
            "tied votes": "v458dd"
        }
    ],
    [
        "With two classes the median is the majority. With more, the commonest label need not lie in the middle.",
        {
            "three labels, one of them negative": "vf3823",
            "tied votes": "va6d57"
        }
    ],
    [
        "`argmax` says where the largest count stands. Which label does that count belong to?",
        {
            "three labels, one of them negative": "v170c0",
            "tied votes": "vacdd5"
        }
    ],
    [
        "Some of your ties go to the smallest label, and others do not. A set or a table of counts keeps no promise about order, so sort the labels yourself.",
        {
            "tied votes": "v7076f"
        }
    ],
    [
        "Your first winner is right. Where is your tally emptied?",
        {
            "tied votes": "vda714"
        }
    ]
]


@test_case(name="public cases", success_message="Hidden cases remain, so reread the docstring.")
def check(env):
    review(env, cases, hints)
