"""A packet puts printed sheets and workbooks together, and is written whole or not at all."""
