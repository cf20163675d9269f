"""Writes this project's two files. Run it from its own folder, and then `brewgrade build`.

The customers are simulated. Their habits differ from the busy season's, which students can read.
"""

import numpy as np
import pandas as pd

PRICES = {"espresso": 2.5, "flat white": 4.0, "latte": 4.5, "mocha": 5.0, "tea": 3.0}


def customers(count: int, start: str, rng: np.random.Generator) -> pd.DataFrame:
    minutes = rng.integers(30, size=count) * 1440 + rng.integers(7 * 60, 19 * 60, count)
    time = pd.Timestamp(start) + pd.to_timedelta(np.sort(minutes), unit="min")
    drink = rng.choice(list(PRICES), count, p=[0.26, 0.2, 0.28, 0.1, 0.16])
    food = rng.choice([0, 0, 2.75, 3.5, 6.25, 9.0], count)
    total = np.array([PRICES[each] for each in drink]) * rng.integers(1, 4, count) + food
    hour, loyal = time.hour.to_numpy(), rng.uniform(size=count) < 0.4
    wait = rng.gamma(3, 1.6, count).round(1)
    is_commuter = (hour <= 9) | (hour >= 17)
    mood = 3.6 * is_commuter - 1.2 - 4.5 * (wait > 7) + loyal * 0.7 * (total - 9)
    return pd.DataFrame(
        {
            "time": time,
            "drink": drink,
            "total": total,
            "tip": (total * rng.uniform(0, 0.2, count) * (rng.uniform(size=count) < 0.7)).round(1),
            "wait": np.where(rng.uniform(size=count) < 0.06, np.nan, wait),
            "loyal": loyal,
            "hour": hour,
            "came_back": rng.uniform(size=count) < 1 / (1 + np.exp(-mood)),
        }
    )


def as_exported(clean: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    count = len(clean)
    spellings = [str.lower, str.title, str.title, str.upper, " {}".format, "{} ".format]
    is_void = rng.uniform(size=count) < 0.025
    export = pd.DataFrame(
        {
            "Receipt": np.arange(count) + 4001,
            "Time": clean["time"].dt.strftime("%d/%m/%Y %H:%M"),
            "Drink": [spellings[rng.integers(6)](drink) for drink in clean["drink"]],
            "Total": np.where(is_void, "VOID", clean["total"].map("${:.2f}".format)),
            "Tip": [f"${tip:.2f}" if tip else "" for tip in clean["tip"]],
            "Wait (min)": clean["wait"].fillna(-1),
            "Loyalty": [rng.choice(["Y", "yes"] if y else ["N", "no"]) for y in clean["loyal"]],
            "Voucher used": (clean["came_back"] & (rng.uniform(size=count) < 0.9)).astype(int),
            "Came back": clean["came_back"].astype(int),
        }
    )
    sent_twice = export[rng.uniform(size=count) < 0.035]
    return pd.concat([export, sent_twice]).sort_index(kind="stable")


if __name__ == "__main__":
    rng = np.random.default_rng(10)
    april = as_exported(customers(600, "2026-04-01", rng), rng)
    april.to_csv("data/till.csv", index=False, lineterminator="\n")
    # At the counter, nobody has spent the voucher yet.
    may = customers(1500, "2026-05-01", rng).drop(columns="time").assign(voucher_used=False)
    may.to_csv("hidden/may.csv", index=False, lineterminator="\n")
