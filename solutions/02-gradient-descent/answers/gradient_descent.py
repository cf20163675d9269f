import numpy as np

from reference import loss_fn, sse_gradient


def path(X, y, b, learning_rate, n_steps):
    """The start and the point after each step, with the loss at each."""
    points = [b]
    for _ in range(n_steps):
        points.append(points[-1] - learning_rate * np.array(sse_gradient(X, y, points[-1])))
    return points, [loss_fn(X, y, point) for point in points]


def mistake_loss_before_step(X, y, b, learning_rate, n_steps):
    """The loss is recorded before the step.

    Your losses run one step late. The last one should be the loss of the b that you return.
    """
    points, losses = path(X, y, b, learning_rate, n_steps)
    return points[-1], losses[:-1]


def mistake_in_place(X, y, b, learning_rate, n_steps):
    """The start is overwritten.

    An operator such as -= writes into the caller's array, and cannot put fractions into one that
    holds integers. Make a new array.
    """
    losses = []
    for _ in range(n_steps):
        b -= learning_rate * sse_gradient(X, y, b)
        losses.append(loss_fn(X, y, b))
    return b, losses


def mistake_uphill(X, y, b, learning_rate, n_steps):
    """The steps go uphill.

    The gradient points to where the loss rises fastest. Which way do you want to go?
    """
    points, losses = path(X, y, b, -learning_rate, n_steps)
    return points[-1], losses[1:]


def mistake_start_included(X, y, b, learning_rate, n_steps):
    """One loss too many.

    There should be one loss for each step. The start is not a step.
    """
    points, losses = path(X, y, b, learning_rate, n_steps)
    return points[-1], losses


def mistake_stale_gradient(X, y, b, learning_rate, n_steps):
    """The gradient is computed once.

    Your first step is right, and the others repeat it. The slope changes as b moves.
    """
    step = learning_rate * sse_gradient(X, y, b)
    return b - n_steps * step, [loss_fn(X, y, b - (i + 1) * step) for i in range(n_steps)]


def mistake_mean_gradient(X, y, b, learning_rate, n_steps):
    """The step is divided by the number of customers.

    That descends the mean squared error. Our loss is the sum, so nothing is averaged.
    """
    points, losses = path(X, y, b, learning_rate / len(y), n_steps)
    return points[-1], losses[1:]


def mistake_step_short(X, y, b, learning_rate, n_steps):
    """One step too few.

    Count the turns of your loop when n_steps is 1.
    """
    points, losses = path(X, y, b, learning_rate, n_steps - 1)
    return points[-1], losses[1:]


def mistake_half_gradient(X, y, b, learning_rate, n_steps):
    """The steps are half as long as they should be.

    The gradient of the SSE has a factor of 2. You have already written a function for it.
    """
    points, losses = path(X, y, b, learning_rate / 2, n_steps)
    return points[-1], losses[1:]


def mistake_mean_loss(X, y, b, learning_rate, n_steps):
    """The losses are means.

    Your steps are right, and each loss is too small by a factor of the number of customers.
    """
    points, losses = path(X, y, b, learning_rate, n_steps)
    return points[-1], np.array(losses[1:]) / len(y)


def mistake_integer_copy(X, y, b, learning_rate, n_steps):
    """A start of integers stays integers.

    A copy of an integer array cannot hold fractions either. Check the dtype of what you update.
    """
    b, losses = b.copy(), []
    for _ in range(n_steps):
        b -= learning_rate * sse_gradient(X, y, b)
        losses.append(loss_fn(X, y, b))
    return b, losses


def mistake_one_at_a_time(X, y, b, learning_rate, n_steps):
    """The coefficients move one at a time.

    A step moves every coefficient at once, all by the gradient at the same point.
    """
    w, losses = b.astype(float), []
    for _ in range(n_steps):
        for j in range(len(w)):
            w[j] -= learning_rate * sse_gradient(X, y, w)[j]
        losses.append(loss_fn(X, y, w))
    return w, np.array(losses)


def mistake_no_steps(X, y, b, learning_rate, n_steps):
    """No answer for 0 steps.

    Your function is right until it is asked for no steps. What does it return if its loop never
    runs?
    """
    losses = []
    for _ in range(n_steps):
        new_b = b - learning_rate * sse_gradient(X, y, b)
        losses.append(loss_fn(X, y, new_b))
        b = new_b
    return new_b, np.array(losses)


def right_whole_path(X, y, b, learning_rate, n_steps):
    points, losses = path(X, y, b, learning_rate, n_steps)
    return [list(points[-1]), losses[1:]]


def right_working_copy(X, y, b, learning_rate, n_steps):
    b, losses = b.astype(float), np.empty(n_steps)
    for step in range(n_steps):
        b += 2 * learning_rate * (y - X @ b) @ X
        losses[step] = np.sum((X @ b - y) ** 2)
    return b, losses


def right_affine_map(X, y, b, learning_rate, n_steps):
    shrink, shift = np.eye(len(b)) - 2 * learning_rate * X.T @ X, 2 * learning_rate * X.T @ y
    losses = ()
    while len(losses) < n_steps:
        b = shrink @ b + shift
        losses += (loss_fn(X, y, b),)
    return b, losses
