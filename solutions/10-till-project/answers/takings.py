def mistake_by_name(sales):
    """Not sorted by takings.

    Your sums are right. The owner wants to see the best seller at the top.
    """
    return sales.groupby("drink")["total"].sum()


def right_pivot(sales):
    return sales.pivot_table("total", "drink", aggfunc="sum")["total"].nlargest(5)
