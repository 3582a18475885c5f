"""What one row of `listed` tells about others: their hash, their new contract, or that they failed."""

from qfraud.tables.database import Connection, one

# The same number for all rows of one transaction, or NULL if there is no telling.
TRANSACTION = "coalesce(tx, CASE WHEN block IS NOT NULL AND position IS NOT NULL THEN hash(block, position) END)"


def fill_in_hashes(database: Connection) -> None:
    """Geth's traces have no hash, but another export may give the one at that position in that block."""
    if not one(database, "SELECT count(tx) BETWEEN 1 AND count(*) - 1 AND count(position) > 0 FROM listed"):
        return
    database.execute("""
        UPDATE listed SET tx = hashed.tx
        FROM (
            SELECT block, position, min(tx) AS tx FROM listed
            SEMI JOIN (FROM listed WHERE tx IS NULL) hashless USING (block, position)
            GROUP BY ALL HAVING min(tx) = max(tx)) hashed
        WHERE listed.tx IS NULL AND listed.block = hashed.block AND listed.position = hashed.position""")


def name_new_contracts(database: Connection) -> None:
    database.execute(f"""
        UPDATE listed SET receiver = created.contract
        FROM (
            SELECT transaction, min(contract) AS contract
            FROM (
                SELECT {TRANSACTION} AS transaction, receiver AS contract FROM listed WHERE creates AND path = ''
                UNION ALL SELECT tx, contract FROM receipts)
            GROUP BY ALL) created
        WHERE receiver IS NULL AND coalesce(path, '') = '' AND {TRANSACTION} = created.transaction""")


def spread_failures(database: Connection) -> None:
    """A failed call undoes every call beneath it, and a failed transaction all of its own, in any file."""
    database.execute(f"""
        UPDATE listed SET failed = true
        FROM (
            SELECT transaction, list(root) AS roots
            FROM (
                SELECT {TRANSACTION} AS transaction, CASE WHEN tx_failed THEN '' ELSE path END AS root
                FROM listed WHERE failed
                UNION SELECT tx, '' FROM receipts WHERE failed)
            GROUP BY transaction) failure
        WHERE NOT failed AND failure.transaction = {TRANSACTION}
            AND list_bool_or([starts_with(coalesce(path, ''), root) FOR root IN failure.roots])""")


def file_with_loose_failure(database: Connection) -> int | None:
    """A file with a call that may lie beneath a failed one, and with no hash or position to tell."""
    calls = f"""
        SELECT DISTINCT file, hash(block, time, time_text) AS occasion, path, failed
        FROM listed WHERE path IS NOT NULL AND {TRANSACTION} IS NULL"""
    query = f"""
        WITH calls AS ({calls})
        SELECT min(file) FROM calls parent JOIN calls child USING (file, occasion)
        WHERE parent.failed AND NOT child.failed
            AND starts_with(child.path, parent.path) AND child.path <> parent.path"""
    return one(database, query)
