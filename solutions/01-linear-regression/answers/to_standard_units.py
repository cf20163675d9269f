import numpy as np

from reference import to_raw_units


def mistake_zero_intercept(b, x_mean, x_std, y_mean, y_std):
    """The standard intercept is taken to be 0.

    That holds only for a model that predicts the mean tip for the average customer. What does
    this one predict there?
    """
    return [0, *(b[1:] * x_std / y_std)]


def mistake_no_shift(b, x_mean, x_std, y_mean, y_std):
    """The features' means are left out.

    You converted the prediction at x = 0. In standard units, 0 stands for the average customer.
    """
    return [(b[0] - y_mean) / y_std, *(b[1:] * x_std / y_std)]


def mistake_upside_down(b, x_mean, x_std, y_mean, y_std):
    """The spreads are swapped.

    That is the factor that leads to raw units. A feature with a wider spread moves the tip more
    for each standard deviation, not less.
    """
    return [(b[0] + b[1:] @ x_mean - y_mean) / y_std, *(b[1:] * y_std / x_std)]


def mistake_intercept_in_dollars(b, x_mean, x_std, y_mean, y_std):
    """The intercept is still in dollars.

    You have centred it, which is half of standardizing.
    """
    return [b[0] + b[1:] @ x_mean - y_mean, *(b[1:] * x_std / y_std)]


def mistake_standard_slopes(b, x_mean, x_std, y_mean, y_std):
    """The intercept uses the standard slopes.

    Your slopes are right. The means are in raw units, so which slopes should multiply them?
    """
    slopes = b[1:] * x_std / y_std
    return [(b[0] + slopes @ x_mean - y_mean) / y_std, *slopes]


def mistake_sign(b, x_mean, x_std, y_mean, y_std):
    """The features' means are taken off.

    Your slopes are right. The intercept starts from what the model predicts for the average
    customer: are those terms added or taken off?
    """
    return np.append((b[0] - b[1:] @ x_mean - y_mean) / y_std, b[1:] * x_std / y_std)


def mistake_no_y_mean(b, x_mean, x_std, y_mean, y_std):
    """The mean of y is left in.

    Your slopes are right. The new model predicts (y − y_mean) / y_std: which argument is unused?
    """
    return np.append((b[0] + b[1:] @ x_mean) / y_std, b[1:] * x_std / y_std)


def mistake_integer_result(b, x_mean, x_std, y_mean, y_std):
    """Fractions are cut off.

    Your function is right until some arguments hold integers. An integer array stays one, whatever
    you put into it.
    """
    return np.insert(b[1:] * x_std, 0, b[0] + b[1:] @ x_mean - y_mean) / y_std


def right_loops(b, x_mean, x_std, y_mean, y_std):
    standard = [b[0] - y_mean]
    for weight, mean, std in zip(b[1:], x_mean, x_std, strict=True):
        standard[0] += weight * mean
        standard.append(weight * std)
    return [value / (y_std + 1e-8) for value in standard]


def right_inverse_scales(b, x_mean, x_std, y_mean, y_std):
    return to_raw_units(b, -x_mean / x_std, 1 / x_std, -y_mean / y_std, 1 / y_std)


def right_working_copy(b, x_mean, x_std, y_mean, y_std):
    b = b.astype(float)
    b[0] = np.dot(b, np.insert(x_mean, 0, 1)) - y_mean
    b[1:] *= x_std
    return b / y_std
