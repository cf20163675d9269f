from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier


def mistake_leak(sales):
    """The voucher is a feature.

    May's customers are still at the counter. Which of your columns is not known by then?
    """
    return DecisionTreeClassifier().fit(sales[["hour", "voucher_used"]], sales["came_back"])


def right_forest_with_drinks(sales):
    encode = make_column_transformer((OneHotEncoder(), ["drink"]), remainder="passthrough")
    forest = RandomForestClassifier(60, min_samples_leaf=4, max_features=0.5, random_state=0)
    columns = ["drink", "total", "tip", "wait", "loyal", "hour"]
    return make_pipeline(encode, forest).fit(sales[columns], sales["came_back"])
