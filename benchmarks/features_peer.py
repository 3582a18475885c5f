"""The seven features in Polars, as quick as we could make them. It checks no cell, and reads one layout."""

import polars as pl


def with_polars(path, output):
    rows = pl.scan_csv(path, schema_overrides={"value": pl.Float64}) if path.endswith(".csv") else pl.scan_parquet(path)
    # Numbers are quicker to group than text. As in qfraud, a hash stands for its transaction.
    rows = rows.select(
        transaction=pl.col("hash").hash(),
        sender=pl.col("from_address").str.to_lowercase(),
        receiver=pl.col("to_address").str.to_lowercase(),
        ether=pl.col("value").cast(pl.Float64) / 1e18,
    ).collect(engine="streaming")
    rows = rows.lazy().filter(pl.col("transaction").is_first_distinct())
    pairs = rows.group_by("sender", "receiver").agg(count=pl.len().cast(pl.Int64), ether=pl.col("ether").sum())
    pairs = pairs.collect(engine="streaming").lazy()
    count, ether, none, nothing = pl.col("count"), pl.col("ether"), pl.lit(0, pl.Int64), pl.lit(0.0)
    sender, receiver = pl.col("sender"), pl.col("receiver")
    into = pairs.select(account=receiver, other=sender.hash(), got=count, gave=none, received=ether, sent=nothing)
    out = pairs.select(account=sender, other=receiver.hash(), got=none, gave=count, received=nothing, sent=ether)
    table = (
        pl.concat([into, out])
        .group_by("account")
        .agg(
            in_degree=pl.col("got").sum(),
            out_degree=pl.col("gave").sum(),
            in_strength=pl.col("received").sum(),
            out_strength=pl.col("sent").sum(),
            neighbors=pl.col("other").n_unique(),
        )
    )
    table.with_columns(
        degree=pl.col("in_degree") + pl.col("out_degree"), strength=pl.col("in_strength") + pl.col("out_strength")
    ).sort("account").collect().write_parquet(output, compression="snappy")
