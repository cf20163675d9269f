import numpy as np


def nudges(b, h):
    return h * np.eye(len(b))


def mistake_forward(f, b, h=1e-5):
    """A one-sided difference.

    You compare a step forward with b itself. A central difference steps to both sides.
    """
    return [(f(b + step) - f(b)) / h for step in nudges(b, h)]


def mistake_width(f, b, h=1e-5):
    """Divided by h.

    Your slopes are twice too steep. How far apart are the two points that you compare?
    """
    return [(f(b + step) - f(b - step)) / h for step in nudges(b, h)]


def mistake_brackets(f, b, h=1e-5):
    """Multiplied by h.

    Python divides and multiplies from left to right. Is the whole of 2h in your denominator?
    """
    return [(f(b + step) - f(b - step)) / 2 * h for step in nudges(b, h)]


def mistake_integer_copy(f, b, h=1e-5):
    """Fractions are lost in an integer array.

    An array made in the likeness of an integer b holds integers too, so fractions are cut off.
    Check the dtype of each array that you make.
    """
    gradient = np.zeros(len(b))
    for j in range(len(b)):
        up, down = b.copy(), b.copy()
        up[j], down[j] = b[j] + h, b[j] - h
        gradient[j] = (f(up) - f(down)) / (2 * h)
    return gradient


def mistake_integer_result(f, b, h=1e-5):
    """Fractions are lost in an integer array."""
    gradient = np.zeros_like(b)
    gradient[:] = [(f(b + step) - f(b - step)) / (2 * h) for step in nudges(b, h)]
    return gradient


def mistake_all_at_once(f, b, h=1e-5):
    """Every entry is moved at once.

    All your slopes are equal. To find the slope along one entry, the others must stay still.
    """
    return np.full(len(b), (f(b + h) - f(b - h)) / (2 * h))


def mistake_not_put_back(f, b, h=1e-5):
    """An entry is not put back.

    Your first slope is right, but later ones are measured at a point that has drifted from b.
    """
    point, gradient = b.astype(float), []
    for j in range(len(b)):
        point[j] += h
        above = f(point)
        point[j] -= 2 * h
        gradient.append((above - f(point)) / (2 * h))
    return gradient


def mistake_fixed_step(f, b, h=1e-5):
    """The step is ignored.

    Your estimate is the same whatever h is. Use the step that the caller gives.
    """
    return [(f(b + step) - f(b - step)) / 2e-5 for step in nudges(b, 1e-5)]


def mistake_steps_pile_up(f, b, h=1e-05):
    """Earlier entries move too.

    Your first entry is right. For the others, the step should be 0 everywhere but at position j.
    """
    e, gradient = np.zeros(len(b)), np.zeros(len(b))
    for j in range(len(b)):
        e[j] = 1
        gradient[j] = (f(b + h * e) - f(b - h * e)) / (2 * h)
    return gradient


def mistake_back_to_start(f, b, h=1e-05):
    """The lower point is b itself.

    Your slopes are about half of the right ones. The two points should lie 2h apart, one on each
    side of b.
    """
    gradient = np.zeros(len(b))
    for j in range(len(b)):
        point = b.astype(float)
        point[j] += h
        high = f(point)
        point[j] -= h
        gradient[j] = (high - f(point)) / (2 * h)
    return gradient


def right_one_working_copy(f, b, h=1e-5):
    point, gradient = np.array(b, dtype=float), []
    for j in range(len(b)):
        point[j] += h
        above = f(point)
        point[j] -= 2 * h
        gradient.append((above - f(point)) / (2 * h))
        point[j] += h
    return gradient


def right_along_axis(f, b, h=1e-5):
    above, below = (np.apply_along_axis(f, 1, b + nudges(b, step)) for step in (h, -h))
    return (above - below) * 0.5 / h


def right_two_sides_averaged(f, b, h=1e-5):
    def slope(j, step):
        return (f(np.where(np.arange(b.size) == j, b + step, b)) - f(b)) / step

    return tuple((slope(j, h) + slope(j, -h)) / 2 for j in range(b.size))
