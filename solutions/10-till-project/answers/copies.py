def mistake_both_rows(export):
    """The first of each pair counts too.

    A sale that was sent twice is one real row and one copy. How many have you counted for it?
    """
    return export.duplicated(keep=False).sum()


def right_by_receipt(export):
    return len(export) - export["Receipt"].nunique()
