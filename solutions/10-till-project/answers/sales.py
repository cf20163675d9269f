import numpy as np
import pandas as pd


def cleaned(export):
    rows = export[export["Total"].str.startswith("$")].groupby("Receipt").first().reset_index()
    table = pd.DataFrame({"drink": rows["Drink"].str.lower().str.strip().astype("category")})
    table["came_back"] = rows["Came back"].astype(int).astype(bool)
    table["voucher_used"] = rows["Voucher used"].astype(int).astype(bool)
    table["loyal"] = rows["Loyalty"].str.upper().str[0] == "Y"
    table["wait"] = pd.to_numeric(rows["Wait (min)"]).replace(-1, np.nan)
    table["total"] = pd.to_numeric(rows["Total"].str[1:])
    table["tip"] = pd.to_numeric(rows["Tip"].str[1:]).fillna(0)
    table["time"] = pd.to_datetime(rows["Time"], dayfirst=True)
    table["hour"] = table["time"].dt.hour
    return table


def mistake_month_first(export):
    """The month is read first.

    Look at the earliest and the latest time in your table. Are they both in April?
    """
    table = cleaned(export)
    text = table["time"].dt.strftime("%d/%m/%Y %H:%M")
    return table.assign(time=pd.to_datetime(text, format="mixed"))


def mistake_waits_below_zero(export):
    """An unknown wait is still −1.

    What is the shortest wait in your table? Read again what the owner says of that column.
    """
    return cleaned(export).fillna({"wait": -1})


def right_by_receipt(export):
    return cleaned(export).sort_values("drink")
