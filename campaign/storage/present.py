"""What holds at the head of the book, whichever point is being read. These are looked up in the public tables."""

from woundbook.campaign.storage.book import Book

_PUBLIC_TEXTS = """SELECT json_extract(data, '$.text') FROM events
    WHERE type = 'noted' AND NOT coalesce(json_extract(data, '$.secret'), 0)
    UNION SELECT json_extract(data, '$.title') FROM events WHERE type IN ('session began', 'fight began')"""


def sides(book: Book) -> dict[str, str]:
    with book.tables() as sql:
        return dict(sql.execute("SELECT id, side FROM characters").fetchall())


def public_texts(book: Book) -> set[str]:
    with book.tables() as sql:
        return {text for (text,) in sql.execute(_PUBLIC_TEXTS) if text}


def departures(book: Book) -> list[tuple[str, str, int]]:
    query = "SELECT id, name, left_entry FROM characters WHERE left_entry ORDER BY left_entry DESC"
    with book.tables() as sql:
        return sql.execute(query).fetchall()
