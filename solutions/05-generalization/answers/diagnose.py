import numpy as np


def verdict(underfits, overfits):
    return ["good", "underfit", "overfit", "both"][underfits + 2 * overfits]


def mistake_never_both(train_error, cv_error, goal, tolerance):
    """The first fault hides the second.

    A model can have both faults at once. Answer both questions before you return.
    """
    if train_error - goal > tolerance:
        return "underfit"
    return verdict(False, cv_error - train_error > tolerance)


def mistake_boundary(train_error, cv_error, goal, tolerance):
    """A gap equal to the tolerance counts as a fault.

    The docstring says "more than". Check your comparisons.
    """
    return verdict(train_error - goal >= tolerance, cv_error - train_error >= tolerance)


def mistake_absolute(train_error, cv_error, goal, tolerance):
    """The gaps lose their signs.

    An error that is lower than hoped is no fault. Only a gap in one direction counts.
    """
    return verdict(abs(train_error - goal) > tolerance, abs(cv_error - train_error) > tolerance)


def mistake_cv_against_goal(train_error, cv_error, goal, tolerance):
    """Overfitting is measured from the goal.

    A model that does equally badly on seen and unseen rows has not memorised anything. What
    should the cross-validation error be compared with?
    """
    return verdict(train_error - goal > tolerance, cv_error - goal > tolerance)


def mistake_swapped(train_error, cv_error, goal, tolerance):
    """The two names are swapped.

    A model that cannot even match its training rows fits too little.
    """
    return verdict(cv_error - train_error > tolerance, train_error - goal > tolerance)


def mistake_overfit_first(train_error, cv_error, goal, tolerance):
    """The first fault hides the second."""
    if cv_error - train_error > tolerance:
        return "overfit"
    return verdict(train_error - goal > tolerance, False)


def mistake_one_strict_gap(train_error, cv_error, goal, tolerance):
    """A gap equal to the tolerance counts as a fault."""
    return verdict(train_error - goal > tolerance, cv_error - train_error >= tolerance)


def right_sums(train_error, cv_error, goal, tolerance):
    return verdict(train_error > goal + tolerance, cv_error > train_error + tolerance)


def right_list_of_faults(train_error, cv_error, goal, tolerance):
    gaps = np.diff([goal, train_error, cv_error])
    faults = np.array(["underfit", "overfit"])[gaps > tolerance]
    return faults[0] if len(faults) == 1 else "both" if len(faults) else "good"


def right_with_epsilon(train_error, cv_error, goal, tolerance):
    limit = tolerance + 1e-9
    if cv_error - train_error <= limit:
        return "good" if train_error - goal <= limit else "underfit"
    return "overfit" if train_error - goal <= limit else "both"
