from collections import Counter

import numpy as np
import pandas as pd
from scipy import stats


def winner(votes):
    labels, counts = np.unique(votes, return_counts=True)
    return labels[counts.argmax()]


def mistake_first_seen(predictions):
    """A tie goes to the first label seen.

    Your winners are right until there is a tie. Then the order of the voters decides, and it
    should not matter who spoke first.
    """
    return [Counter(votes).most_common(1)[0][0] for votes in predictions.T]


def mistake_bincount(predictions):
    """Labels used as positions.

    Your code raises an error on negative labels. A label is a name, not a position in an array of
    counts, and `np.bincount` only counts from 0 upwards.
    """
    return [np.bincount(votes).argmax() for votes in predictions.T]


def mistake_rounded_mean(predictions):
    """The labels are averaged.

    A rounded mean works for 0 and 1 only. If the votes are 7, 7 and 1, nobody voted for 5.
    """
    return np.round(predictions.mean(axis=0))


def mistake_by_voter(predictions):
    """A winner for each voter.

    You return one label for each row, but a row is a voter. Which axis runs over the customers?
    """
    return [winner(votes) for votes in predictions]


def mistake_position(predictions):
    """The winner's position, not its label.

    `argmax` says where the largest count stands. Which label does that count belong to?
    """
    return np.argmax([(predictions == c).sum(axis=0) for c in np.unique(predictions)], axis=0)


def mistake_largest(predictions):
    """A tie does not go to the smallest label.

    Your winners are right until there is a tie. Reread which of the tied labels should win.
    """
    return [-winner(-votes) for votes in predictions.T]


def mistake_first_voters_labels(predictions):
    """Only the first voter's labels are counted.

    A label can win although the first voter never names it. Where does your list of labels come
    from?
    """
    labels = np.unique(predictions[0])
    return labels[np.argmax([(predictions == label).sum(axis=0) for label in labels], axis=0)]


def mistake_over_half(predictions):
    """The labels are averaged."""
    return (predictions.mean(axis=0) > 0.5).astype(int)


def mistake_median(predictions):
    """The middle vote wins.

    With two classes the median is the majority. With more, the commonest label need not lie in
    the middle.
    """
    return np.median(predictions, axis=0).astype(int)


def mistake_position_in_column(predictions):
    """The winner's position, not its label."""
    return [np.unique(votes, return_counts=True)[1].argmax() for votes in predictions.T]


def mistake_set_order(predictions):
    """A tie is left to the order of a set.

    Some of your ties go to the smallest label, and others do not. A set or a table of counts
    keeps no promise about order, so sort the labels yourself.
    """
    return [max(set(votes), key=votes.count) for votes in predictions.T.tolist()]


def mistake_one_tally(predictions):
    """Votes carry over to the next customer.

    Your first winner is right. Where is your tally emptied?
    """
    tally, winners = {}, []
    for votes in predictions.T:
        for vote in votes:
            tally[vote] = tally.get(vote, 0) + 1
        winners.append(max(sorted(tally), key=tally.get))
    return np.array(winners)


def right_loops(predictions):
    winners = []
    for customer in range(len(predictions[0])):
        tally = {}
        for voter in predictions:
            tally[voter[customer]] = tally.get(voter[customer], 0) + 1
        winners.append(min(tally, key=lambda label: (-tally[label], label)))
    return winners


def right_pandas(predictions):
    return pd.DataFrame(predictions).mode().iloc[0]


def right_scipy(predictions):
    return stats.mode(predictions, axis=0).mode


def right_shifted_counts(predictions):
    low = predictions.min()
    return (
        np.apply_along_axis(lambda votes: np.bincount(votes - low).argmax(), 0, predictions) + low
    )


EQUIVALENT_MUTANTS = {
    "votes = [np.mean(predictions == label, axis=0) for label in labels]": (
        "The label with the largest share of the votes is the one with the most votes."
    )
}
