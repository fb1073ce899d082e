"""Helpers for tests that use the SDK."""


async def next_notice(table, kind):
    async for notice in table:
        if isinstance(notice, kind):
            return notice
    raise AssertionError(f"The table closed without a {kind.__name__}")


async def against_walter(table, salt=None):
    await table.add_walter()
    await table.start(salt)
