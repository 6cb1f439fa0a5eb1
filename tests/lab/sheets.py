"""Made-up tables, and the ways in which spreadsheets save them."""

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


def visits(seed=0, patients=300, each=5, noise=0.1, share=0.5):
    """Each patient's label is a toss of a coin, so nothing can be learned. The rows are mixed."""
    rng = np.random.default_rng(seed)
    patient = rng.permutation(np.repeat(np.arange(patients), each))
    tests = rng.normal(size=(patients, 6))[patient] + rng.normal(0, noise, (len(patient), 6))
    labels = np.where(rng.random(patients) < share, "yes", "no")[patient]
    table = pd.DataFrame(tests.round(2), columns=list("abcdef"))
    return table.assign(patient=patient, buys=labels)


def dates(days):
    return pd.Timestamp("2023-01-01") + pd.to_timedelta(days, unit="D")


def answers(seed, n, questions, options):
    """A survey: every column is a category, and the people are independent."""
    rng = np.random.default_rng(seed)
    mood = rng.normal(size=(n, 1))
    levels = np.digitize(
        mood + rng.normal(size=(n, questions)), np.linspace(-2, 2, options + 1)[1:-1]
    )
    table = pd.DataFrame(np.array(list("abcde"))[levels]).add_prefix("q")
    return table.assign(buys=np.where(mood[:, 0] + rng.normal(size=n) > 0, "yes", "no"))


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
