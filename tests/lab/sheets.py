"""One table of 200 people, and the ways in which spreadsheets save it."""

from io import BytesIO

import numpy as np
import pandas as pd


def people(n=200):
    rng = np.random.default_rng(0)
    weight = rng.normal(75, 12, n).round(1)
    income = rng.choice(np.arange(500, 500 + 25 * n), n, replace=False)
    buys = (weight - 75) / 12 + income / income.std() + rng.normal(size=n) > 2.5
    cities = np.array(["Тверь", "Zürich", "Omsk, east", None])
    return pd.DataFrame(
        {
            "income": income,
            "weight": np.where(rng.random(n) < 0.1, np.nan, weight),
            "age": rng.integers(18, 90, n),
            "city": rng.choice(cities, n),
            "buys": np.where(buys, "yes", "no"),
        }
    )


TABLE = people()


def csv(table=TABLE, encoding="utf-8", **options):
    return table.to_csv(index=False, lineterminator="\r\n", **options).encode(encoding)


def russian(table=TABLE, **options):
    return csv(table, sep=";", decimal=",", **options)


def workbook(**sheets):
    with pd.ExcelWriter(content := BytesIO()) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False, startrow=2, startcol=1)
            book.sheets[name]["A1"] = "Who buys"
    return content.getvalue()


def written(column, form):
    return TABLE.assign(**{column: TABLE[column].map(form, na_action="ignore")})


def typed_over(column, value, rows=(7,)):
    table = TABLE.astype(object)
    table.loc[list(rows), column] = value
    return table
