import numpy as np


def mistake_no_intercept(b, x_mean, x_std, y_mean, y_std):
    """The standard intercept is taken to be 0.

    It is 0 for a least-squares fit, but not for every model. Where does b[0] go?
    """
    slopes = b[1:] * y_std / x_std
    return [y_mean - slopes @ x_mean, *slopes]


def mistake_standard_slopes(b, x_mean, x_std, y_mean, y_std):
    """The intercept uses the standard slopes.

    Your slopes are right. The means are in raw units, so which slopes should multiply them?
    """
    return [y_mean + y_std * b[0] - b[1:] @ x_mean, *(b[1:] * y_std / x_std)]


def mistake_upside_down(b, x_mean, x_std, y_mean, y_std):
    """The spreads are swapped.

    Check the units. A raw slope is in dollars of tip for each unit of the feature.
    """
    slopes = b[1:] * x_std / y_std
    return [y_mean + y_std * b[0] - slopes @ x_mean, *slopes]


def mistake_no_shift(b, x_mean, x_std, y_mean, y_std):
    """The features' means are left out.

    Your intercept is the prediction for the average customer. A raw intercept is the prediction
    where every feature is 0.
    """
    return [y_mean + y_std * b[0], *(b[1:] * y_std / x_std)]


def mistake_integer_result(b, x_mean, x_std, y_mean, y_std):
    """Fractions are cut off.

    A copy of an integer array holds only integers. Check the dtype of the array that you fill.
    """
    raw = b.copy()
    raw[1:] = b[1:] * y_std / x_std
    raw[0] = y_mean + y_std * b[0] - raw[1:] @ x_mean
    return raw


def mistake_sign(b, x_mean, x_std, y_mean, y_std):
    """The features' means are added.

    Your slopes are right. Multiply out slope · (x − mean): what sign does the constant term have?
    """
    slopes = b[1:] * y_std / x_std
    return np.append(y_mean + y_std * b[0] + slopes @ x_mean, slopes)


def mistake_unscaled_intercept(b, x_mean, x_std, y_mean, y_std):
    """The standard intercept is not scaled.

    Your slopes are right, but b[0] is in standard units too. What turns it into dollars?
    """
    slopes = b[1:] * y_std / x_std
    return np.append(y_mean + b[0] - slopes @ x_mean, slopes)


def mistake_last_term(b, x_mean, x_std, y_mean, y_std):
    """Only the last feature shifts the intercept.

    Your slopes are right. Does each turn of your loop add to the intercept, or start it again?
    """
    raw = np.zeros(len(b))
    for j in range(len(x_mean)):
        raw[j + 1] = b[j + 1] * y_std / x_std[j]
        raw[0] = y_mean + y_std * b[0] - raw[j + 1] * x_mean[j]
    return raw


def right_loops(b, x_mean, x_std, y_mean, y_std):
    raw = [y_mean + y_std * b[0]]
    for weight, mean, std in zip(b[1:], x_mean, x_std, strict=True):
        raw.append(weight * y_std / (std + 1e-8))
        raw[0] -= raw[-1] * mean
    return raw


def right_by_predicting(b, x_mean, x_std, y_mean, y_std):
    def predict(x):
        return y_mean + y_std * (b[0] + b[1:] @ ((x - x_mean) / x_std))

    return (predict(0), *(predict(unit) - predict(0) for unit in np.eye(len(x_mean))))


def right_matrix(b, x_mean, x_std, y_mean, y_std):
    change = np.diag(np.r_[1, 1 / x_std])
    change[0, 1:] = -x_mean / x_std
    return y_std * change @ b + y_mean * np.eye(len(b))[0]
